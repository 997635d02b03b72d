package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a table's rows on one node, backtracking through scopes, until an entry wins. */
final class TableInterpreter {
  private static final int FAILED = -1;
  private static final int MATCHED = -2;

  /** Where to go on if the current alternative of a scope fails. */
  private record Retry(int row, MatchState.Mark state) {}

  private final MatcherTable table;
  private final MatchState cursor;
  private final SelectionListener listener;
  private @Nullable Witness witness;
  private final Deque<Retry> retries = new ArrayDeque<>();

  /** The winner's steps that build its result. None comes before a step that can fail. */
  final List<BuildStep> building = new ArrayList<>();

  TableInterpreter(MatcherTable table, MatchState cursor, SelectionListener listener) {
    this.listener = listener;
    this.table = table;
    this.cursor = cursor;
  }

  /** Has a witness decide the checks that it is asked about. */
  TableInterpreter askingOf(Witness witness) {
    this.witness = witness;
    return this;
  }

  /** The winner's last row, or null if nothing matches. */
  @Nullable Row run() {
    int row = table.entryCount() == 0 ? FAILED : 0;
    while (row != FAILED || !retries.isEmpty()) {
      if (row == FAILED) {
        Retry retry = retries.pop();
        cursor.reset(retry.state);
        row = retry.row;
      }
      int next = execute(row);
      if (next == MATCHED) {
        return table.row(row);
      }
      row = next;
    }
    return null;
  }

  private int execute(int row) {
    Step step = table.step(row);
    Edge subject = cursor.subjectOf(step);
    Node looksAt = (subject == null ? cursor.current() : subject).node();
    boolean passed = true;
    if (step instanceof Step.Alternative) {
      retries.push(new Retry(table.afterBranch(row), cursor.mark()));
    } else if (step instanceof Step.Case) {
      return enterCase(row, looksAt);
    } else if (step instanceof BuildStep build) {
      building.add(build);
      listener.ran(row, looksAt, true);
      return build instanceof BuildStep.Final ? MATCHED : row + 1;
    } else if (witness != null && Witness.isAskedAbout(step)) {
      passed = cursor.run(step, row, witness);
    } else {
      passed = !(step instanceof Step.End) && cursor.run(step);
    }
    listener.ran(row, looksAt, passed);
    return passed ? row + 1 : FAILED;
  }

  private int enterCase(int first, Node looksAt) {
    int row = first;
    while (table.step(row) instanceof Step.Case each && !cursor.run(each.test())) {
      row = table.afterBranch(row);
    }
    boolean found = table.step(row) instanceof Step.Case;
    listener.ran(row, looksAt, found);
    return found ? row + 1 : FAILED;
  }
}
