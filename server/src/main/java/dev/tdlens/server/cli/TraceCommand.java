package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.render.LogReport;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.server.render.Json;
import dev.tdlens.server.render.LogJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tdlens trace}. */
@Command(
    description = "Resolve each index of an llc -debug-only=isel log to its check and pattern.")
public final class TraceCommand extends MatcherCommand {
  /** The forms of a resolved log. */
  enum Format {
    TEXT,
    JSON
  }

  @Parameters(index = "1", paramLabel = "LOG", description = "The log; - is standard input.")
  Path log = Path.of("");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Option(names = "--function", paramLabel = "NAME", description = "Show only this function.")
  @Nullable String function;

  @Override
  protected int run(Analysis analysis, MatcherTable table, Places places) throws IOException {
    SelectionLog resolved = SelectionLog.resolve(read(log), table);
    if (resolved.events().isEmpty()) {
      throw new CommandException(
          log
              + " has no line of the instruction selector. Make it with -debug-only=isel, in an llc built with assertions.");
    }
    if (function != null) {
      List<String> known =
          resolved.blocks().values().stream().map(SelectionLog.Block::function).distinct().toList();
      resolved = resolved.in(function);
      if (resolved.events().isEmpty()) {
        throw new CommandException(
            "the log selects nothing in a function '"
                + function
                + "'."
                + Spelling.hint(function, known));
      }
    }
    terminal()
        .out()
        .write(
            format == Format.JSON
                ? Json.print(LogJson.of(resolved, places))
                : LogReport.text(resolved, places));
    if (resolved.hasStrays()) {
      terminal().note(LogReport.MISMATCH);
      return ExitStatus.FINDINGS;
    }
    return ExitStatus.CLEAN;
  }
}
