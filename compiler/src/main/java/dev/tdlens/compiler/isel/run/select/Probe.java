package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the table makes of one node when a {@link Witness} decides the doubtful checks. No operation
 * of the DAG is changed, so the same node can be probed again, and on another table.
 *
 * @param winner the last row of the entry that matches; null if none does
 * @param slots the values that it recorded. A complex pattern's slots all hold its input
 * @param covered the nodes whose opcodes it tested
 */
public record Probe(@Nullable Row winner, List<Edge> slots, List<Node> covered) {
  public static Probe of(
      Node node,
      MatcherTable table,
      CppChecks backend,
      Witness witness,
      SelectionListener listener) {
    listener.attempting(node);
    MatchState state = new MatchState(node, backend, 0, listener);
    Row winner = new TableInterpreter(table, state, listener).askingOf(witness).run();
    return new Probe(winner, state.slots, state.covered);
  }
}
