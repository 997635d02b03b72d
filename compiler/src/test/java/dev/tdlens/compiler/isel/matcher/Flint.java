package dev.tdlens.compiler.isel.matcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.testing.Findings;
import dev.tdlens.compiler.testing.MemorySources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;

/** The machine of the run examples with a test's own patterns, on the built-in includes. */
public record Flint(Analysis analysis) {
  public static final Path EXAMPLES = Path.of("../examples/runs").toAbsolutePath().normalize();

  public static final Path INCLUDES =
      Path.of("../server/src/main/resources/dev/tdlens/server/workspace/builtin")
          .toAbsolutePath()
          .normalize();

  public static Flint with(String patterns) {
    return with(patterns, LlvmRelease.BUILT_IN);
  }

  static Flint with(String patterns, LlvmRelease release) {
    return with(patterns, release, new MemorySources());
  }

  /** The same, with a {@code TargetLowering} beside it. */
  public static Flint withLowering(String patterns, String cpp) {
    return with(
        patterns, LlvmRelease.BUILT_IN, new MemorySources().put("FlintISelLowering.cpp", cpp));
  }

  private static Flint with(String patterns, LlvmRelease release, MemorySources sources) {
    Analysis analysis =
        new Compiler(sources.put(MemorySources.ROOT, root(patterns)))
            .analyse(MemorySources.options(release, EXAMPLES, INCLUDES), Monitor.NONE);
    assertThat(analysis.diagnostics())
        .filteredOn(found -> found.severity() == Severity.ERROR)
        .map(found -> Findings.full(analysis, found))
        .isEmpty();
    return new Flint(analysis);
  }

  /** A whole backend; {@link #EXAMPLES} must be on its include path. */
  public static String root(String patterns) {
    return "include \"Machine.td\"\n" + patterns + "\ndef Flint : FlintTarget;\n";
  }

  /** Patterns that tell the releases' tables apart. */
  public static String quirks() throws IOException {
    try (InputStream in = Objects.requireNonNull(Flint.class.getResourceAsStream("quirks.td"))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public MatcherTable table() {
    return analysis.table(Monitor.NONE).orElseThrow();
  }

  public Runner runner() {
    return new Runner(table(), analysis.cpp().orElseThrow(), Monitor.NONE);
  }

  /** The first entry of a named def. */
  public PatternEntry entry(String name) {
    return table()
        .patterns()
        .entriesOf(Objects.requireNonNull(analysis.records().find(name)))
        .get(0);
  }
}
