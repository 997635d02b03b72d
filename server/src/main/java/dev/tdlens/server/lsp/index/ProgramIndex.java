package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The names of a program. Each file is indexed when first asked for, by any thread. */
public final class ProgramIndex {
  private final Program program;
  private final Declarations declarations;
  private final Map<Program.Part, FileIndex> files = new ConcurrentHashMap<>();

  public ProgramIndex(Program program) {
    this.program = program;
    this.declarations = new Declarations(program);
  }

  public Program program() {
    return program;
  }

  public Declarations declarations() {
    return declarations;
  }

  /** A file's first inclusion. */
  public Optional<FileIndex> file(Path path) {
    return program.partsOf(path).stream().findFirst().map(this::index);
  }

  private FileIndex index(Program.Part part) {
    return files.computeIfAbsent(part, unused -> new FileIndex(declarations, part));
  }

  private Stream<FileIndex> filesWhose(Predicate<String> text) {
    return program.files().stream()
        .filter(file -> text.test(file.text()))
        .map(SourceFile::path)
        .flatMap(path -> program.partsOf(path).stream())
        .map(this::index);
  }

  /** The occurrences that pass a test. Only files that contain {@code word} are indexed for it. */
  public List<Occurrence> find(String word, Predicate<Symbol> wanted) {
    return filesWhose(text -> text.contains(word))
        .flatMap(file -> file.occurrences().stream())
        .filter(occurrence -> wanted.test(occurrence.symbol()))
        .distinct()
        .toList();
  }

  public List<NameLookup> nameLookups() {
    return filesWhose(text -> text.contains("!cast") || text.contains("!exists"))
        .flatMap(file -> file.nameLookups().stream())
        .toList();
  }
}
