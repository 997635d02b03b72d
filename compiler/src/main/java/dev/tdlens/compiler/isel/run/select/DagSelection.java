package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Dag;
import java.util.List;
import java.util.Set;

/**
 * The selection of a whole DAG. The DAGs are snapshots.
 *
 * @param matches in the order of selection: users before their operands
 * @param faults what went wrong that the finished DAG no longer shows
 * @param guessed the numbers of the instructions with an operand that opaque C++ would compute
 */
public record DagSelection(
    Dag before, Dag after, List<Match> matches, List<Fault> faults, Set<Integer> guessed) {
  public boolean isComplete() {
    return matches.stream().noneMatch(Match::isUnselected);
  }
}
