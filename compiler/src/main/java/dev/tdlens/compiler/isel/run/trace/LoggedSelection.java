package dev.tdlens.compiler.isel.run.trace;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.run.dump.DumpedDags;
import dev.tdlens.compiler.isel.run.dump.SeenNodes;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.select.NearMisses;
import dev.tdlens.compiler.isel.run.select.Probe;
import dev.tdlens.compiler.isel.run.select.SelectionListener;
import dev.tdlens.compiler.isel.run.select.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the selection of a block as its log shows it, where a run would work it out. */
public final class LoggedSelection {
  private final MatcherTable table;
  private final CppChecks backend;
  private final Supplier<CppChecks> scratch;

  /** The scratch backends serve to try entries on a node that nothing selected. */
  public LoggedSelection(MatcherTable table, CppChecks backend, Supplier<CppChecks> scratch) {
    this.table = table;
    this.backend = backend;
    this.scratch = scratch;
  }

  /**
   * The story of a block. Where the log ends before the selected DAG, that is the DAG as it
   * entered.
   *
   * @throws InputException if the nodes are not those of this target
   */
  public DagSelection of(LoggedBlock block) {
    DumpedDags dags = new DumpedDags(table.patterns().target());
    Dag before = dags.link(block.nodes(), backend);
    Map<Integer, Node> nodes = new HashMap<>();
    before.nodes().forEach(node -> nodes.put(node.id(), node));
    List<Match> matches = new ArrayList<>();
    for (LoggedBlock.Turn turn : block.turns()) {
      int number = SeenNodes.numberOf(turn.node()).orElse(-1);
      Node node = nodes.get(number);
      boolean ends =
          turn == block.turns().get(block.turns().size() - 1) && block.selected().isEmpty();
      if (turn.matches().isEmpty() && node != null && Selector.needsTable(node) && !ends) {
        matches.add(Match.byCpp(number, turn.node(), backend.mode()));
      }
      for (LoggedMatch match : turn.matches()) {
        matches.add(told(number, turn.node(), turn.matches().size() > 1 ? null : node, match));
      }
    }
    Dag after = block.selected().map(stage -> dags.link(stage.nodes(), backend)).orElse(before);
    return new DagSelection(before, after, List.copyOf(matches), List.of(), Set.of());
  }

  private Match told(int number, String line, @Nullable Node node, LoggedMatch match) {
    List<Match.Visit> visits = node == null ? List.of() : visits(node, match);
    List<String> effects = new ArrayList<>(match.built());
    if (visits.isEmpty()) {
      effects.add(
          "The log does not show the node that the table ran on. `tdlens trace` lists the rows.");
    }
    List<Match.NearMiss> nearest =
        node == null || match.winner() != null
            ? List.of()
            : new NearMisses(node, table, scratch.get(), visits).nearest();
    return new Match(
        number, line, visits, match.winner(), backend.mode(), List.copyOf(effects), nearest, false);
  }

  /** The rows that ran; none unless they end as the log does, in some hardware mode. */
  private List<Match.Visit> visits(Node node, LoggedMatch match) {
    int likely = backend.mode();
    int modes = table.patterns().target().types().modes().size() + 1;
    for (int i = 0; i < modes; i++) {
      backend.enterMode((likely + i) % modes);
      List<Match.Visit> visits = new ArrayList<>();
      Set<Integer> failed = new HashSet<>();
      SelectionListener listener =
          new SelectionListener() {
            @Override
            public void ran(int row, Node subject, boolean passed) {
              visits.add(new Match.Visit(table.row(row), subject.id(), passed));
              if (!passed && LoggedMatch.isCheck(table.step(row))) {
                failed.add(row);
              }
            }
          };
      Row winner = Probe.of(node, table, backend, match, listener).winner();
      if (Objects.equals(winner, match.winner()) && failed.equals(match.failed())) {
        return List.copyOf(visits);
      }
    }
    backend.enterMode(likely);
    return List.of();
  }
}
