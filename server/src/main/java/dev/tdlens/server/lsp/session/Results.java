package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.server.fix.FixTrial;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One finished analysis, with what is worked out from it on demand. Any thread may use it. */
public final class Results {
  /** A table of so few entries is built in a moment, so a hover may wait that moment for it. */
  private static final int SMALL_TABLE = 4_000;

  private static final Duration MOMENT = Duration.ofSeconds(1);

  private final Analysis analysis;
  private final long generation;
  private final Supplier<CompletableFuture<Void>> startTable;
  private final Supplier<Optional<CompletableFuture<Impact>>> replay;
  private final Map<Path, MadeRecords> made = new ConcurrentHashMap<>();
  private @Nullable CompletableFuture<Void> building;
  private volatile @Nullable FixTrial trial;

  Results(
      Analysis analysis,
      long generation,
      Supplier<CompletableFuture<Void>> startTable,
      Supplier<Optional<CompletableFuture<Impact>>> replay) {
    this.replay = replay;
    this.analysis = analysis;
    this.generation = generation;
    this.startTable = startTable;
  }

  public Analysis analysis() {
    return analysis;
  }

  public long generation() {
    return generation;
  }

  /** The trials of this analysis's fixes. They are kept, as an editor asks at every cursor move. */
  FixTrial trial(Supplier<FixTrial> start) {
    FixTrial known = trial;
    if (known == null || !known.isCurrent()) {
      known = start.get();
      trial = known;
    }
    return known;
  }

  /** The replay of the root's recording, which the first call starts; none without a recording. */
  public Optional<CompletableFuture<Impact>> impact() {
    return analysis.patterns().flatMap(patterns -> replay.get());
  }

  MadeRecords madeIn(Path file) {
    return made.computeIfAbsent(file, path -> new MadeRecords(analysis, path));
  }

  /** The table if it is at hand; otherwise it is built in the background. */
  public Optional<MatcherTable> table() {
    int entries = analysis.patterns().map(PatternSet::entries).map(List::size).orElse(0);
    return table(entries <= SMALL_TABLE ? MOMENT : Duration.ZERO);
  }

  Optional<MatcherTable> table(Duration patience) {
    if (analysis.builtTable().isEmpty()) {
      building().copy().completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS).join();
    }
    return analysis.builtTable();
  }

  private synchronized CompletableFuture<Void> building() {
    if (building == null) {
      building = startTable.get();
    }
    return building;
  }
}
