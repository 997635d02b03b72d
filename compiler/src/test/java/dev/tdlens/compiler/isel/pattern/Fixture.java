package dev.tdlens.compiler.isel.pattern;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.TargetReader;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.grammar.text.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The small target of {@code fixture.td}, with statements that a test adds and edits. */
public final class Fixture {
  private static final Path BUILT_IN =
      Path.of("server/src/main/resources/dev/tdlens/server/workspace/builtin");

  private final MemorySources sources = new MemorySources();
  private final Compiler compiler = new Compiler(sources);
  private final TargetReader targetReader = new TargetReader();
  private final PatternCompiler patternCompiler = new PatternCompiler();
  private final Path includes;
  private final LlvmRelease release;

  /** What one version of the text compiles to. */
  public record Outcome(Analysis analysis, PatternSet patterns, int compiledDefs, int orderedDefs) {
    public Def def(String name) {
      return Objects.requireNonNull(analysis.records().find(name), name);
    }

    public String text(Span span) {
      return analysis.program().locate(span).text();
    }

    /** Each error with the text that it covers, its related places and its repairs. */
    public List<String> errors() {
      List<String> lines = new ArrayList<>();
      analysis.diagnostics().forEach(error -> lines.add(error.code() + ": " + error.message()));
      List<Diagnostic> errors = new ArrayList<>(patterns.target().diagnostics());
      errors.addAll(patterns.diagnostics());
      for (Diagnostic error : errors) {
        lines.add(error.code() + ": " + text(error.span()));
        lines.add("  " + error.message());
        for (Diagnostic.Related related : error.related()) {
          boolean own = related.span().anchor().path().startsWith(MemorySources.FOLDER);
          lines.add("  " + related.message() + ": " + (own ? text(related.span()) : "(included)"));
        }
        error.fixes().forEach(fix -> lines.add("  fix: " + fix.title()));
      }
      return lines;
    }

    /** The entries in order, and then what was dropped. */
    public List<String> entries() {
      List<String> lines = new ArrayList<>();
      for (PatternEntry entry : patterns.entries()) {
        String condition = patterns.conditionOf(entry);
        lines.add(entry.priority().complexity() + " " + compact(entry.source()));
        lines.add(
            "  -> " + compact(entry.result()) + (condition.isEmpty() ? "" : " if " + condition));
      }
      for (DroppedPattern dropped : patterns.dropped()) {

        lines.add(dropped.reason() + " in " + dropped.def().name() + ": " + dropped.culprit());
      }
      return lines;
    }

    private String compact(PatternNode tree) {
      return patterns.print(tree).replace("{ *:[", "").replace("] }", "");
    }
  }

  /** With the built-in {@code Target.td}. */
  public Fixture() {
    this(builtIn(), LlvmRelease.BUILT_IN);
  }

  Fixture(Path includes, LlvmRelease release) {
    this.includes = includes;
    this.release = release;
    sources.put("fixture.td", resource("fixture.td"));
  }

  static Path builtIn() {
    Path here = Path.of("").toAbsolutePath();
    return Files.exists(here.resolve(BUILT_IN))
        ? here.resolve(BUILT_IN)
        : here.resolveSibling(BUILT_IN);
  }

  static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(Fixture.class.getResourceAsStream("/pattern/" + name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Outcome compile(String statements) {
    return compile(statements, Monitor.NONE);
  }

  /** The monitor watches only the compiling of patterns. */
  Outcome compile(String statements, Monitor monitor) {
    sources.put(MemorySources.ROOT, "include \"fixture.td\"\n" + statements);
    Analysis analysis = compiler.evaluate(MemorySources.options(release, includes), Monitor.NONE);
    PatternSet patterns =
        patternCompiler.compile(
            targetReader.read(analysis.records(), release, monitor).orElseThrow(), monitor);
    return new Outcome(
        analysis, patterns, patternCompiler.compiledDefs(), patternCompiler.orderedDefs());
  }
}
