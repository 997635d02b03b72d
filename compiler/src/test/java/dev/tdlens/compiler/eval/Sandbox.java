package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.RecordPrinter;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.testing.MemorySources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** One root in memory, with the compiler that follows its edits. */
final class Sandbox {
  final MemorySources sources = new MemorySources();
  private final Compiler compiler = new Compiler(sources);

  Analysis evaluate(String text) {
    return evaluate(text, LlvmRelease.NEWEST, Monitor.NONE);
  }

  Analysis evaluate(String text, LlvmRelease release, Monitor monitor) {
    sources.put(MemorySources.ROOT, text);
    return compiler.evaluate(MemorySources.options(release), monitor);
  }

  static Def def(Analysis analysis, String name) {
    return Objects.requireNonNull(analysis.records().find(name), name);
  }

  static String printed(Analysis analysis) {
    StringBuilder out = new StringBuilder();
    try {
      new RecordPrinter(analysis.records(), analysis.options().release())
          .printAll(analysis.records().all(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }
}
