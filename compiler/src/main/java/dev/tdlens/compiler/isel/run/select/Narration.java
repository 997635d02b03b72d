package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Listens to the selection of one DAG, and keeps all that a person would want to read of it. */
public final class Narration implements SelectionListener {
  private final MatcherTable table;
  private final CppChecks backend;
  private final Supplier<CppChecks> scratch;
  private final List<Match> matches = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Set<Integer> guessed = new HashSet<>();

  // Of the attempt under way.
  private final List<Match.Visit> visits = new ArrayList<>();
  private final Set<String> obstacles = new LinkedHashSet<>();
  private String line = "";

  private Narration(MatcherTable table, CppChecks backend, Supplier<CppChecks> scratch) {
    this.table = table;
    this.backend = backend;
    this.scratch = scratch;
  }

  /**
   * Selects a DAG in place, and tells how.
   *
   * @param scratch gives a like backend, whose assumptions are not the run's, to try entries on
   */
  public static DagSelection of(
      Dag dag,
      MatcherTable table,
      CppChecks backend,
      Supplier<CppChecks> scratch,
      Monitor monitor) {
    dag.removeUnreachable();
    Dag before = dag.copy();
    Narration story = new Narration(table, backend, scratch);
    new Selector(table, backend).select(dag, story, monitor);
    return new DagSelection(
        before,
        dag.copy(),
        List.copyOf(story.matches),
        List.copyOf(story.faults),
        Set.copyOf(story.guessed));
  }

  @Override
  public void attempting(Node node) {
    line = node.toString();
    visits.clear();
    obstacles.clear();
  }

  @Override
  public void ran(int row, Node subject, boolean passed) {
    visits.add(new Match.Visit(table.row(row), subject.id(), passed));
  }

  @Override
  public void obstructed(Obstacle obstacle) {
    obstacles.add(Wording.of(obstacle));
  }

  @Override
  public void selected(Replacement done) {
    if (done.guessed()) {
      done.built().forEach(built -> guessed.add(built.id()));
    }
    faults.addAll(new MatchFaults(done.entry(), table.patterns()).of(done));
    conclude(done.root(), done.end(), Wording.effectsOf(done), List.of());
  }

  @Override
  public void unselected(Node node) {
    conclude(
        node, null, List.of(), new NearMisses(node, table, scratch.get(), List.of()).nearest());
  }

  private void conclude(
      Node node, @Nullable Row winner, List<String> effects, List<Match.NearMiss> nearest) {
    List<String> all = Stream.concat(obstacles.stream(), effects.stream()).toList();
    matches.add(
        new Match(
            node.id(), line, List.copyOf(visits), winner, backend.mode(), all, nearest, false));
  }
}
