package dev.tdlens.compiler.source;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.thread.Task;
import dev.tdlens.compiler.thread.Workers;
import dev.tdlens.grammar.parse.ParsedFile;
import dev.tdlens.grammar.parse.ParsedFile.Content;
import dev.tdlens.grammar.parse.PreprocessorHost;
import dev.tdlens.grammar.parse.TextError;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.text.Anchor;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One load. Files are scanned in the order of inclusion, since macros flow through them, and parsed
 * on other threads meanwhile.
 */
final class IncludeWalk {
  static final int MAX_DEPTH = 100;
  static final int MAX_INCLUSIONS = 10_000;

  /** What an omitted include brings in. It is none of the program's files. */
  private static final SourceFile NOTHING = new SourceFile(Path.of("Omitted.td"), "");

  private final SourceProvider sources;
  private final Path root;
  private final Monitor monitor;
  private final BiPredicate<Path, String> omitted;
  private final Function<ParseCache.Key, @Nullable ParsedFile> known;
  private final Set<Path> folders;
  private final Set<String> macros;
  private final Map<Path, Integer> occurrences = new HashMap<>();
  private final Map<Path, SourceFile> files = new LinkedHashMap<>();
  private final Map<ParseCache.Key, ParsedFile> parses = new HashMap<>();
  private final Set<Diagnostic> diagnostics = new LinkedHashSet<>();
  private final Deque<Task<?>> tasks = new ArrayDeque<>();
  private int inclusions;
  private boolean limitReported;

  IncludeWalk(
      SourceProvider sources,
      CompileOptions options,
      Monitor monitor,
      BiPredicate<Path, String> omitted,
      Function<ParseCache.Key, @Nullable ParsedFile> known) {
    this.sources = sources;
    this.root = options.root();
    this.monitor = monitor;
    this.omitted = omitted;
    this.known = known;
    this.macros = new HashSet<>(options.macros());
    this.folders = new LinkedHashSet<>(options.includeDirs());
    folders.add(root.toAbsolutePath().resolveSibling(""));
  }

  Program run() {
    Optional<SourceFile> text = sources.read(root);
    Inclusion top = new Inclusion(text.orElseGet(() -> new SourceFile(root, "")), null);
    if (text.isEmpty()) {
      top.report("missing-include", "The file " + root + " cannot be read.", 0, 0);
    }
    top.scan();
    // Joining the newest first makes this thread run the tasks that no other has taken.
    while (!tasks.isEmpty()) {
      monitor.checkCancelled();
      tasks.pop().await();
    }
    LoadedProgram.LoadedPart part = top.finish(Content.STATEMENTS);
    Path llvmFolder =
        search("llvm/Target/Target.td")
            .map(SourceFile::path)
            .map(Path::getParent)
            .map(Path::getParent)
            .orElse(null);
    return new LoadedProgram(
        part, List.copyOf(files.values()), List.copyOf(diagnostics), llvmFolder, sources);
  }

  Map<ParseCache.Key, ParsedFile> parses() {
    return parses;
  }

  private Optional<SourceFile> search(String name) {
    for (Path folder : folders) {
      Optional<SourceFile> found;
      try {
        found = sources.read(folder.resolve(name));
      } catch (InvalidPathException noSuchName) {
        return Optional.empty();
      }
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static String codeOf(TextError problem) {
    return switch (problem.kind()) {
      case SYNTAX -> "syntax-error";
      case PREPROCESSOR -> "preprocessor-error";
      case BYTE_ORDER_MARK -> "byte-order-mark";
      case NOT_UTF8 -> "not-utf8";
      case LIMIT -> "limit-exceeded";
    };
  }

  private final class Inclusion implements PreprocessorHost {
    private final SourceFile file;
    private final @Nullable Inclusion includer;
    private final int depth;
    private final int macrosOnEntry = macros.size();
    private final ParseCache.Key key;
    private final @Nullable ParsedFile earlier;
    private final Map<Integer, Inclusion> children = new LinkedHashMap<>();
    private @Nullable Task<ParsedFile> parsing;

    Inclusion(SourceFile found, @Nullable Inclusion includer) {
      Path path = found.path();
      if (found != NOTHING) {
        files.putIfAbsent(path, found);
      }
      this.file = files.getOrDefault(path, found);
      this.includer = includer;
      this.depth = includer == null ? 0 : includer.depth + 1;
      this.key = new ParseCache.Key(path, occurrences.getOrDefault(path, 0));
      occurrences.put(path, key.occurrence() + 1);
      this.earlier = known.apply(key);
    }

    void scan() {
      monitor.checkCancelled();
      Tokens tokens =
          earlier != null && earlier.file() == file
              ? earlier.replay(this).orElse(null)
              : Tokens.scan(file, this);
      if (tokens != null) {
        Content likely = earlier == null ? Content.STATEMENTS : earlier.content();
        parsing = Workers.start(() -> ParsedFile.parse(tokens, likely, earlier));
        tasks.push(parsing);
      }
    }

    LoadedProgram.LoadedPart finish(Content content) {
      ParsedFile parsed = parsing != null ? parsing.join() : Objects.requireNonNull(earlier);
      if (parsed.content() != content) {
        parsed = ParsedFile.parse(parsed.tokens(), content, null);
      }
      parses.put(key, parsed);
      for (TextError problem : parsed.problems()) {
        report(codeOf(problem), problem.message(), problem.start(), problem.end());
      }
      Map<Integer, LoadedProgram.LoadedPart> parts = new LinkedHashMap<>();
      for (Map.Entry<Integer, Inclusion> child : children.entrySet()) {
        int start = child.getKey();
        parts.put(start, child.getValue().finish(parsed.contentIncludedAt(start)));
      }
      return new LoadedProgram.LoadedPart(parsed, parts);
    }

    @Override
    public boolean isDefined(String macro) {
      return macros.contains(macro);
    }

    @Override
    public void define(String macro) {
      macros.add(macro);
    }

    @Override
    public void include(String path, int start, int end) {
      if (depth == MAX_DEPTH || inclusions == MAX_INCLUSIONS) {
        reportLimit(start, end);
        return;
      }
      SourceFile found = omitted.test(file.path(), path) ? NOTHING : search(path).orElse(null);
      String cycle = found == null ? null : cycleTo(found.path());
      if (found == null) {
        StringJoiner searched = new StringJoiner(", ");
        folders.forEach(folder -> searched.add(folder.toString()));
        String message = "Cannot find '" + path + "'. The folders searched are: " + searched + ".";
        report("missing-include", message, start, end);
      } else if (cycle != null) {
        report("include-cycle", "This include never ends: " + cycle + ".", start, end);
      } else {
        inclusions++;
        Inclusion child = new Inclusion(found, this);
        children.put(start, child);
        child.scan();
      }
    }

    /** A file may include itself behind a guard: only with no new macro will it go on forever. */
    private @Nullable String cycleTo(Path path) {
      Deque<String> chain = new ArrayDeque<>(List.of(String.valueOf(path.getFileName())));
      for (Inclusion outer = this; outer != null; outer = outer.includer) {
        chain.push(String.valueOf(outer.file.path().getFileName()));
        if (outer.file.path().equals(path) && outer.macrosOnEntry == macros.size()) {
          return String.join(" includes ", chain);
        }
      }
      return null;
    }

    private void reportLimit(int start, int end) {
      if (!limitReported) {
        String limit =
            depth == MAX_DEPTH ? MAX_DEPTH + " nested includes" : MAX_INCLUSIONS + " inclusions";
        report("limit-exceeded", "This passes the limit of " + limit + ".", start, end);
      }
      limitReported = true;
    }

    void report(String code, String message, int start, int end) {
      diagnostics.add(
          Diagnostic.error(code, message, new Span(Anchor.startOf(file.path()), start, end)));
    }
  }
}
