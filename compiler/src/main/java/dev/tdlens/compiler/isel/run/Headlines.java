package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.select.NearMisses;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words the outcome of one run.
 *
 * @param scratch gives a backend like the run's, to try entries on
 */
record Headlines(
    List<Stage> preparation,
    DagSelection selection,
    MatcherTable table,
    Supplier<CppChecks> scratch) {
  private static final String STOPPED = "The model stopped";

  /** How an entry fares on a node; it has no miss if it matches. */
  private record Fit(PatternEntry entry, Match.@Nullable NearMiss miss) {
    int failures() {
      return miss == null ? 0 : miss.failures();
    }
  }

  /** For a run that is about no pattern. The opcodes are those that it selects. */
  Headline of(List<String> opcodes) {
    Optional<Match> unselected =
        selection.matches().stream().filter(match -> match.winner() == null).findFirst();
    if (stop().isPresent()) {
      return Headline.plain(Headline.Kind.STOPPED, STOPPED, stop().get());
    } else if (unselected.isPresent()) {
      return Headline.plain(
          Headline.Kind.UNSELECTED, "Cannot select " + unselected.get().node(), "");
    }
    String code = opcodes.isEmpty() ? "no instruction" : String.join(", ", opcodes);
    return Headline.plain(Headline.Kind.SELECTED, "Selects " + code, "");
  }

  Headline of(Def pattern) {
    Headline outcome = outcomeOf(pattern);
    if (stop().isEmpty()) {
      return outcome;
    }
    String title = outcome.title();
    title =
        outcome.kind() == Headline.Kind.WINS
            ? title + ", but the model stopped early"
            : STOPPED + "; on the DAG as it stands, t" + title.substring(1);
    return new Headline(
        outcome.kind(),
        title,
        (stop().get() + " " + outcome.reason()).strip(),
        outcome.entry(),
        outcome.winner(),
        outcome.miss());
  }

  private Optional<String> stop() {
    return preparation.stream().flatMap(stage -> Stream.ofNullable(stage.stop())).findFirst();
  }

  private Headline outcomeOf(Def pattern) {
    List<PatternEntry> winners =
        selection.matches().stream().flatMap(match -> match.entry().stream()).toList();
    for (PatternEntry winner : winners) {
      if (winner.def().equals(pattern)) {
        return new Headline(Headline.Kind.WINS, "This pattern wins", "", winner, null, null);
      }
    }
    PatternEntry winner =
        selection.matches().stream().findFirst().flatMap(Match::entry).orElse(null);
    String loses = winner == null ? "" : "This pattern loses to " + DeadEntry.nameOf(winner);
    Optional<Fit> fit = bestFit(pattern, selection.before());
    if (winner != null && fit.filter(found -> found.miss == null).isPresent()) {
      PatternEntry entry = fit.get().entry;
      String reason = "That is tried first: " + winner.whyBefore(entry) + ".";
      return new Headline(Headline.Kind.LOSES, loses, reason, entry, winner, null);
    }
    String title = winner == null ? "This pattern is not selected" : loses;
    Optional<Stage> rewrite = preparation.stream().filter(Stage::changedDag).findFirst();
    Optional<Fit> before =
        rewrite.flatMap(stage -> bestFit(pattern, stage.before())).filter(f -> f.miss == null);
    if (before.isPresent()) {
      String change =
          rewrite.get().changes().stream().findFirst().map(Stage.Change::description).orElse("");
      String reason =
          "The DAG is rewritten before selection: "
              + change.replaceFirst("^t\\d+: ", "").replaceFirst("; [^;]*$", ".");
      return new Headline(Headline.Kind.REWRITTEN, title, reason, before.get().entry, winner, null);
    }
    Match.NearMiss miss = fit.map(Fit::miss).orElse(null);
    return new Headline(
        Headline.Kind.MISMATCH,
        title,
        miss == null
            ? "It is for another operation than the DAG's root."
            : "One of its checks fails: " + miss.describe() + ".",
        fit.map(Fit::entry).orElse(null),
        winner,
        miss);
  }

  /** The entry of a pattern that fails the fewest checks on the root of a DAG. */
  private Optional<Fit> bestFit(Def pattern, Dag dag) {
    CppChecks backend = scratch.get();
    List<Fit> fits = new ArrayList<>();
    for (Edge root : dag.copy().roots().stream().limit(1).toList()) {
      for (PatternEntry entry : table.patterns().entriesOf(pattern)) {
        if (entry.inTable().viewIn(backend.mode()) != entry) {
          continue;
        } else if (NearMisses.matches(withRows(entry), root.node(), table, backend)) {
          return Optional.of(new Fit(entry, null));
        }
        NearMisses.of(withRows(entry), root.node(), table, backend)
            .ifPresent(miss -> fits.add(new Fit(entry, miss)));
      }
    }
    return fits.stream().min(Comparator.comparingInt(Fit::failures));
  }

  /** An entry that repeats an earlier one has no rows, and is tried on those of that one. */
  private PatternEntry withRows(PatternEntry entry) {
    if (!table.endsOf(entry).isEmpty()) {
      return entry;
    }
    return table
        .patterns()
        .entriesByRoot()
        .getOrDefault(Roots.of(entry.source()), List.of())
        .stream()
        .filter(
            other ->
                other.predicates().equals(entry.predicates()) && !table.endsOf(other).isEmpty())
        .filter(other -> other.source().withTypes().equals(entry.source().withTypes()))
        .findFirst()
        .orElse(entry);
  }
}
