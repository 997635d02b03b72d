package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.isel.replay.Replayer;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.server.workspace.WorkspaceException;
import dev.tdlens.server.workspace.recording.RecordingFile;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Replays a root's recording on its analyses, in the background and when someone asks. */
final class Replays {
  /** Tells a recording from the one that {@code tdlens record} puts in its place. */
  private record Version(Path file, long modified, long size) {}

  private record Job(Version version, Analysis analysis, CompletableFuture<Impact> impact) {}

  private final RootWorker.Services services;
  private @Nullable Job last;

  /** Guards the two fields below for as long as a replay runs. */
  private final Object running = new Object();

  private @Nullable Version loaded;
  private @Nullable Replayer replayer;

  Replays(RootWorker.Services services) {
    this.services = services;
  }

  /**
   * It fails with a {@link WorkspaceException} or an {@link InputException} for a bad recording.
   */
  synchronized CompletableFuture<Impact> of(Path file, Analysis analysis, Monitor monitor) {
    Version version = new Version(file, file.toFile().lastModified(), file.toFile().length());
    if (last == null || last.analysis != analysis || !last.version.equals(version)) {
      last =
          new Job(
              version,
              analysis,
              CompletableFuture.supplyAsync(
                  () -> replay(version, analysis, monitor), services.threads().tables));
      Future<?> unused = last.impact.whenComplete((impact, failure) -> announce(failure));
    }
    return last.impact;
  }

  private Impact replay(Version version, Analysis analysis, Monitor monitor) {
    synchronized (running) {
      if (replayer == null || !version.equals(loaded)) {
        replayer = new Replayer(RecordingFile.read(version.file));
        loaded = version;
      }
      return replayer.replay(
          analysis.patterns().orElseThrow(), analysis.cpp().orElseThrow(), monitor);
    }
  }

  private void announce(@Nullable Throwable failure) {
    Throwable cause = failure == null ? null : failure.getCause();
    if (cause == null) {
      services.listener().answersChanged();
    } else if (cause instanceof WorkspaceException || cause instanceof InputException) {
      services.listener().note(String.valueOf(cause.getMessage()));
    } else if (!(cause instanceof CancellationException)) {
      services.listener().failed("replaying the recording", cause);
    }
  }
}
