package dev.tdlens.server.cli.replay;

import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.render.PatternCoverage;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.server.cli.ExitStatus;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens coverage}. */
@Command(description = "Tell which patterns the recorded tests select.")
public final class CoverageCommand extends ReplayCommand {
  /** The forms of the report. */
  enum Format {
    TEXT,
    LCOV
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or lcov.")
  Format format = Format.TEXT;

  @Override
  int show(Impact impact, PatternSet patterns, Places places) throws IOException {
    PatternCoverage coverage = new PatternCoverage(patterns, impact, places);
    print(format == Format.LCOV ? coverage.lcov() : coverage.text());
    return ExitStatus.CLEAN;
  }
}
