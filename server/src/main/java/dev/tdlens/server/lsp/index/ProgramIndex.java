package dev.tdlens.server.lsp.index;

import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The names of a program. Each file is indexed when first asked for, by any thread. */
public final class ProgramIndex {
  private final Program program;
  private final CompileOptions options;
  private final Declarations declarations;
  private final Map<Program.Part, FileIndex> files = new ConcurrentHashMap<>();

  public ProgramIndex(Program program, CompileOptions options) {
    this.options = options;
    this.program = program;
    this.declarations = new Declarations(program);
  }

  public Program program() {
    return program;
  }

  public CompileOptions options() {
    return options;
  }

  public Declarations declarations() {
    return declarations;
  }

  /** A file's first inclusion. */
  public Optional<FileIndex> file(Path path) {
    return inclusions(path).findFirst();
  }

  Stream<FileIndex> inclusions(Path path) {
    return program.partsOf(path).stream()
        .map(part -> files.computeIfAbsent(part, unused -> new FileIndex(declarations, part)));
  }
}
