package dev.tdlens.server.cli.replay;

import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.render.ImpactText;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.render.ImpactJson;
import dev.tdlens.server.render.Json;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens impact}. */
@Command(description = "List the recorded functions that the patterns now select differently.")
public final class ImpactCommand extends ReplayCommand {
  /** The forms of the list. */
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Override
  int show(Impact impact, PatternSet patterns, Places places) throws IOException {
    if (format == Format.JSON) {
      terminal().out().write(Json.print(ImpactJson.of(impact, places)));
    } else {
      print(ImpactText.lines(impact, places));
    }
    return impact.changes().isEmpty() ? ExitStatus.CLEAN : ExitStatus.FINDINGS;
  }
}
