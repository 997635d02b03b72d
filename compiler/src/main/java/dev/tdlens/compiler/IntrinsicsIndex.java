package dev.tdlens.compiler;

import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What each of the files at the end of LLVM's {@code Intrinsics.td} declares. They hold the
 * intrinsics of all targets, which are most of a small backend's records, and a backend uses few of
 * them. With this index, a {@link Compiler} reads only those that something asks for.
 *
 * @param hub the path of {@code Intrinsics.td}
 * @param includes the files, as the hub names them
 * @param keys sorted; each is a hash of a name, with the number of an include in its lowest byte. A
 *     name that only seems to be there costs time, and changes no result
 */
@SuppressWarnings("ArrayRecordComponent") // It is read from disk in one piece, and never compared.
public record IntrinsicsIndex(Path hub, List<String> includes, long[] keys) {
  /** The hub, as an include names it. */
  public static final String HUB = "llvm/IR/Intrinsics.td";

  public static final IntrinsicsIndex NONE =
      new IntrinsicsIndex(Path.of(""), List.of(), new long[0]);

  private static final long INCLUDE_BITS = 0xff;

  /** An index, with the files on whose text it rests, as includes name them. */
  public record Made(IntrinsicsIndex index, Map<String, SourceFile> sources) {}

  /** None if the analysis has left a file out, or has anything to say of LLVM's includes. */
  public static Optional<Made> of(Analysis analysis) {
    Program program = analysis.program();
    Program.Part hub = hubAtStartOf(program).orElse(null);
    if (hub == null
        || !analysis.evaluation().whole()
        || analysis.diagnostics().stream()
            .anyMatch(found -> program.belongsToLlvm(found.span().anchor().path()))) {
      return Optional.empty();
    }
    Map<String, SourceFile> sources = new LinkedHashMap<>(Map.of(HUB, hub.file()));
    List<String> includes = new ArrayList<>();
    Map<Path, Integer> owners = new HashMap<>();
    for (Statement statement : hub.statements()) {
      Map<String, SourceFile> own = new LinkedHashMap<>();
      if (statement instanceof Statement.Include include && gather(hub, include, own)) {
        own.values().forEach(file -> owners.put(file.path(), includes.size()));
        includes.add(include.path());
      } else {
        includes.clear();
        owners.clear();
      }
      sources.putAll(own);
    }
    if (includes.isEmpty()
        || includes.size() > INCLUDE_BITS
        || !program.files().containsAll(sources.values())) {
      return Optional.empty();
    }
    long[] keys = keysOf(analysis, owners);
    return Optional.of(new Made(new IntrinsicsIndex(hub.file().path(), includes, keys), sources));
  }

  /**
   * The hub, if nothing but LLVM's own includes comes before it. Only then do its files mean the
   * same for every backend.
   */
  static Optional<Program.Part> hubAtStartOf(Program program) {
    return hubAtStartOf(program.root(), program);
  }

  private static Optional<Program.Part> hubAtStartOf(Program.Part part, Program program) {
    boolean llvms = program.belongsToLlvm(part.file().path());
    for (Statement statement : part.statements()) {
      Program.Part inner = statement instanceof Statement.Include it ? part.included(it) : null;
      if (inner == null && !llvms) {
        break;
      } else if (inner != null) {
        boolean isLlvms = program.belongsToLlvm(inner.file().path());
        Optional<Program.Part> found =
            isLlvms && ((Statement.Include) statement).path().equals(HUB)
                ? Optional.of(inner)
                : hubAtStartOf(inner, program);
        if (found.isPresent() || !isLlvms) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /** Adds the files that an include brings in. False if a macro or a block has a say in them. */
  private static boolean gather(
      Program.Part from, Statement.Include include, Map<String, SourceFile> files) {
    Program.Part part = from.included(include);
    if (part == null) {
      return false;
    }
    files.put(include.path(), part.file());
    boolean plain =
        part.parsed().testedMacros().isEmpty() && part.parsed().definedMacros().isEmpty();
    int direct = 0;
    for (Statement statement : part.statements()) {
      if (statement instanceof Statement.Include inner) {
        plain &= gather(part, inner, files);
        direct++;
      }
    }
    return plain && direct == part.includeCount();
  }

  private static long[] keysOf(Analysis analysis, Map<Path, Integer> owners) {
    Set<Long> keys = new HashSet<>();
    BiConsumer<String, Path> add =
        (name, file) -> {
          if (owners.containsKey(file)) {
            keys.add(hash(name) | owners.get(file));
          }
        };
    analysis.declarations(
        add,
        (def, file) -> {
          if (owners.containsKey(file)) {
            def.layout().superclasses().forEach(name -> add.accept(Records.membersKey(name), file));
          }
        });
    return keys.stream().mapToLong(Long::longValue).sorted().toArray();
  }

  private static long hash(String name) {
    int length = name.length();
    long ends = length == 0 ? 0 : (name.charAt(0) & 0xffL) << 8 | (name.charAt(length - 1) & 0xffL);
    return (long) name.hashCode() << 32 | (length & 0xffL) << 24 | ends << 8;
  }

  /** Visits the includes that may declare a name, or answer to {@link Records#membersKey}. */
  void forEachOwner(String name, Consumer<String> visit) {
    long hash = hash(name);
    int found = Arrays.binarySearch(keys, hash);
    for (int at = found < 0 ? -found - 1 : found;
        at < keys.length && (keys[at] & ~INCLUDE_BITS) == hash;
        at++) {
      visit.accept(includes.get((int) (keys[at] & INCLUDE_BITS)));
    }
  }
}
