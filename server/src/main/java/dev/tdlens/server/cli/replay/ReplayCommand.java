package dev.tdlens.server.cli.replay;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.isel.replay.Replayer;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.server.cli.CommandException;
import dev.tdlens.server.cli.RootCommand;
import dev.tdlens.server.workspace.recording.RecordingFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that replays a recording on a root's patterns as they are now. */
abstract class ReplayCommand extends RootCommand {
  @Option(
      names = "--recording",
      paramLabel = "FILE",
      description = "A file that tdlens record wrote (default: recording in tdlens.json).")
  @Nullable Path recording;

  /** Shows the outcome, and gives the exit status. */
  abstract int show(Impact impact, PatternSet patterns, Places places) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Path file = recording != null ? existing(recording) : root().settings().recording();
    if (file == null) {
      throw new CommandException("name a recording with --recording, or in tdlens.json.");
    }
    Replayer replayer = new Replayer(RecordingFile.read(file));
    Analysis analysis = compile();
    int status = reportErrors(analysis);
    PatternSet patterns = patternsOf(analysis);
    try {
      Impact impact =
          withProgress(
              monitor -> {
                monitor.phase("Replaying the recording");
                return replayer.replay(patterns, analysis.cpp().orElseThrow(), monitor);
              });
      return Math.max(
          status, show(impact, patterns, new Places(analysis.program(), terminal()::display)));
    } catch (InputException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
  }
}
