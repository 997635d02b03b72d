package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.isel.replay.RecordedExample;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.render.ImpactText;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.session.Results;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Answers from the root's recording: what an edit changes, and where a pattern really wins. */
public record RecordedRuns(Snapshot snapshot) {
  private static final long GLANCE_MILLIS = 20;

  /** The replay on the last analysis, if it has ended well. The first call starts it. */
  public Optional<Impact> ifAny(boolean wait) {
    return replay(wait)
        .filter(future -> future.isDone() && !future.isCompletedExceptionally())
        .map(CompletableFuture::join);
  }

  /** Waits for the replay, and refuses if it fails. None if no recording is set. */
  Optional<Impact> await() {
    try {
      return replay(true).map(CompletableFuture::join);
    } catch (CompletionException failed) {
      Throwable cause = Objects.requireNonNullElse(failed.getCause(), failed);
      throw cause instanceof CancellationException stale
          ? stale
          : new Refusal(String.valueOf(cause.getMessage()));
    }
  }

  private Optional<CompletableFuture<Impact>> replay(boolean wait) {
    Optional<CompletableFuture<Impact>> replay = snapshot.results().flatMap(Results::impact);
    while (wait && replay.isPresent() && !replay.get().isDone()) {
      snapshot.monitor().checkCancelled();
      replay
          .get()
          .handle((impact, failure) -> true)
          .completeOnTimeout(false, GLANCE_MILLIS, TimeUnit.MILLISECONDS)
          .join();
    }
    return replay;
  }

  /** The words of the lens above a statement. */
  public static String usesOf(List<Def> defs, Impact impact) {
    List<Impact.Uses> uses =
        defs.stream().flatMap(def -> Stream.ofNullable(impact.uses().get(def))).toList();
    return uses.isEmpty()
        ? ""
        : ImpactText.uses(
            uses.stream().mapToInt(Impact.Uses::count).sum(),
            (int) uses.stream().flatMap(each -> each.tests().stream()).distinct().count());
  }

  /** The smallest recorded block in which a pattern of the statement at an offset wins. */
  RecordedExample exampleAt(int offset) {
    Impact impact = await().orElseThrow(() -> new Refusal("No recording is set in tdlens.json."));
    Def pattern =
        Backends.requireEntriesAt(snapshot, offset).stream()
            .map(PatternEntry::def)
            .filter(
                def ->
                    impact.uses().containsKey(def) && !uses(def, impact).block().nodes().isEmpty())
            .min(Comparator.comparingInt(def -> uses(def, impact).block().nodes().size()))
            .orElseThrow(() -> new Refusal("No recorded DAG selects this pattern."));
    return RecordedExample.of(
        pattern,
        uses(pattern, impact),
        Backends.runner(snapshot),
        Backends.results(snapshot).analysis().cpp().orElseThrow());
  }

  private static Impact.Uses uses(Def def, Impact impact) {
    return Objects.requireNonNull(impact.uses().get(def));
  }
}
