package dev.tdlens.server.cli.replay;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.diff.DescriptionDiff;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.render.DiffReport;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.server.cli.CommandException;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.cli.RootCommand;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.recording.Revision;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tdlens diff}. */
@Command(
    description = "Tell what a change did to the instructions, the patterns and the selections.",
    customSynopsis = {
      "tdlens diff [OPTIONS] OLD NEW",
      "       tdlens diff [OPTIONS] --since=REVISION ROOT"
    })
public final class DiffCommand extends RootCommand {
  /** The forms of the report. */
  enum Format {
    TEXT,
    MARKDOWN
  }

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "The root to compare with the first.")
  @Nullable Path newer;

  @Option(
      names = "--since",
      paramLabel = "REVISION",
      description = "Compare the root with what it was at a Git revision.")
  @Nullable String since;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or markdown.")
  Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    if ((newer == null) == (since == null)) {
      throw new CommandException("name two roots, or one root and --since REVISION.");
    }
    Sources sources = workspace().sources();
    SourceProvider earlier = since == null ? sources : new Revision(sources, root().path(), since);
    if (earlier.read(root().path()).isEmpty()) {
      throw new CommandException(
          terminal().display(root().path()) + " did not exist at " + since + ".");
    }
    Root second = newer == null ? root() : rootOf(newer).running(List.of(BackEnd.DAG_ISEL));
    Analysis before =
        withProgress(monitor -> new Compiler(earlier).compile(root().options(), monitor));
    Analysis after =
        withProgress(monitor -> before.fork(sources).compile(second.options(), monitor));
    int status = Math.max(reportErrors(root(), before), reportErrors(second, after));
    DescriptionDiff diff =
        withProgress(
            monitor -> {
              monitor.phase("Comparing");
              return DescriptionDiff.between(version(before, monitor), version(after, monitor));
            });
    Places old =
        new Places(
            before.program(),
            path -> (since == null ? "" : since + ":") + terminal().display(path));
    Places now = new Places(after.program(), terminal()::display);
    print(
        format == Format.MARKDOWN
            ? DiffReport.markdown(diff, old, now)
            : DiffReport.text(diff, old, now));
    return diff.isEmpty() ? status : ExitStatus.FINDINGS;
  }

  private DescriptionDiff.Version version(Analysis analysis, Monitor monitor) {
    return new DescriptionDiff.Version(
        patternsOf(analysis),
        () ->
            new Runner(
                analysis.table(monitor).orElseThrow(), analysis.cpp().orElseThrow(), monitor));
  }
}
