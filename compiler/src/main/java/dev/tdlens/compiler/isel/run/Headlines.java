package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.select.NearMisses;
import dev.tdlens.compiler.isel.run.select.Selector;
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
  private static final int MOST_NAMED = 6;
  private static final String STOPPED = "The model stopped";

  /** How an entry fares on a node; it has no miss if it matches. */
  private record Fit(int node, PatternEntry entry, Match.@Nullable NearMiss miss) {
    int failures() {
      return miss == null ? 0 : miss.failures();
    }
  }

  /** For a run that is about no pattern. The opcodes are those that it selects. */
  Headline of(List<String> opcodes) {
    Optional<Match> unselected =
        selection.matches().stream().filter(Match::isUnselected).findFirst();
    if (stop().isPresent()) {
      return Headline.plain(Headline.Kind.STOPPED, STOPPED, stop().get());
    } else if (unselected.isPresent()) {
      return Headline.plain(
          Headline.Kind.UNSELECTED,
          "Cannot select " + unselected.get().node(),
          cause(unselected.get()));
    }
    String code = opcodes.isEmpty() ? "no instruction" : String.join(", ", opcodes);
    String summary = opcodes.size() > MOST_NAMED ? opcodes.size() + " instructions" : code;
    return Headline.plain(Headline.Kind.SELECTED, "Selects " + summary, "");
  }

  /** The instructions of the entries that won, for a selection that could not be emitted. */
  static List<String> builtIn(DagSelection selection) {
    List<String> names = new ArrayList<>();
    for (Match match : selection.matches()) {
      match
          .entry()
          .map(entry -> entry.result().def())
          .filter(def -> def.isA("Instruction"))
          .ifPresent(def -> names.add(0, def.label()));
    }
    return names;
  }

  private static String cause(Match unselected) {
    List<Match.NearMiss> nearest = unselected.nearest();
    Optional<String> allowed =
        nearest.stream()
            .filter(Match.NearMiss::allowed)
            .findFirst()
            .map(
                miss ->
                    "Of the patterns that the features allow, %s comes nearest: %s."
                        .formatted(miss.entry(), miss.describe()));
    Optional<String> barred =
        nearest.stream()
            .filter(
                miss ->
                    !miss.allowed()
                        && miss.failures() == 1
                        && miss.check().step() instanceof CheckStep.Requirement)
            .findFirst()
            .map(
                miss ->
                    "With other features, %s would match: %s."
                        .formatted(miss.entry(), miss.describe()));
    String none =
        nearest.isEmpty()
            ? "No pattern is for this operation."
            : "The features allow no pattern for it.";
    return allowed.orElse(none) + barred.map(sentence -> " " + sentence).orElse("");
  }

  /** For a run that is about a pattern, or about the copies that one line makes. */
  Headline about(List<Def> patterns) {
    Headline outcome = outcomeOf(patterns);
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

  private Headline outcomeOf(List<Def> patterns) {
    List<PatternEntry> winners =
        selection.matches().stream().flatMap(match -> match.entry().stream()).toList();
    for (PatternEntry winner : winners) {
      if (patterns.contains(winner.def())) {
        return new Headline(Headline.Kind.WINS, "This pattern wins", "", winner, null, null);
      }
    }
    Optional<Fit> fit = bestFit(patterns, selection.before(), true);
    Match taker =
        fit.flatMap(found -> takerOf(found.node))
            .or(() -> selection.matches().stream().findFirst())
            .orElse(null);
    PatternEntry winner = taker == null ? null : taker.entry().orElse(null);
    String loses = winner == null ? "" : "This pattern loses to " + DeadEntry.nameOf(winner);
    if (taker != null
        && !taker.isUnselected()
        && fit.filter(found -> found.miss == null).isPresent()) {
      return lost(fit.get(), taker, loses);
    }
    String title = winner == null ? "This pattern is not selected" : loses;
    Optional<Stage> rewrite = preparation.stream().filter(Stage::changedDag).findFirst();
    Optional<Fit> before =
        rewrite
            .flatMap(stage -> bestFit(patterns, stage.before(), false))
            .filter(f -> f.miss == null);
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
            ? "It is for another operation than any in the DAG."
            : "One of its checks fails: " + miss.describe() + ".",
        fit.map(Fit::entry).orElse(null),
        winner,
        miss);
  }

  private static Headline lost(Fit fit, Match taker, String title) {
    PatternEntry winner = taker.entry().orElse(null);
    if (winner == null) {
      String reason = "That selects t" + fit.node + " before the table is asked.";
      return new Headline(
          Headline.Kind.LOSES,
          "This pattern loses to the backend's C++",
          reason,
          fit.entry,
          null,
          null);
    }
    String reason =
        taker.nodeId() == fit.node
            ? "That is tried first: " + winner.whyBefore(fit.entry) + "."
            : "That selects t%d first, and takes t%d with it.".formatted(taker.nodeId(), fit.node);
    return new Headline(Headline.Kind.LOSES, title, reason, fit.entry, winner, null);
  }

  private Optional<Match> matchOf(int node) {
    return selection.matches().stream().filter(match -> match.nodeId() == node).findFirst();
  }

  /** The match of a node, or else that of the user into which it was folded. */
  private Optional<Match> takerOf(int node) {
    return matchOf(node)
        .or(
            () ->
                selection.matches().stream()
                    .filter(
                        match -> match.visits().stream().anyMatch(visit -> visit.nodeId() == node))
                    .reduce((earlier, later) -> later));
  }

  /**
   * The entry that fails the fewest checks: on the root of a DAG, or on any node of the one that
   * was selected. The root goes first among equals.
   */
  private Optional<Fit> bestFit(List<Def> patterns, Dag dag, boolean selected) {
    CppChecks backend = scratch.get();
    selection.matches().stream().findFirst().ifPresent(match -> backend.enterMode(match.mode()));
    Dag copy = dag.copy();
    List<Node> nodes =
        Stream.concat(
                copy.roots().stream().limit(1).map(Edge::node),
                copy.nodes().stream().filter(node -> selected && Selector.needsTable(node)))
            .distinct()
            .toList();
    List<PatternEntry> entries =
        patterns.stream()
            .flatMap(pattern -> table.patterns().entriesOf(pattern).stream())
            .filter(entry -> entry.inTable().viewIn(backend.mode()) == entry)
            .toList();
    List<Fit> fits = new ArrayList<>();
    for (Node node : nodes) {
      List<Match.Visit> visits =
          matchOf(node.id()).filter(match -> selected).map(Match::visits).orElse(List.of());
      NearMisses misses = new NearMisses(node, table, backend, visits);
      for (PatternEntry entry : entries) {
        if (misses.matches(withRows(entry))) {
          return Optional.of(new Fit(node.id(), entry, null));
        }
        misses.of(withRows(entry)).ifPresent(miss -> fits.add(new Fit(node.id(), entry, miss)));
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
