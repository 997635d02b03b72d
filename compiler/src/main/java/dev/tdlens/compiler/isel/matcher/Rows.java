package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.matcher.Chain.Accept;
import dev.tdlens.compiler.isel.matcher.Chain.Link;
import dev.tdlens.compiler.isel.matcher.Chain.Scope;
import dev.tdlens.compiler.isel.matcher.Chain.Switch;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A matcher tree written out in table order, before anything is known of sizes. */
final class Rows {
  static final int NONE = -1;

  final List<Step> steps = new ArrayList<>();

  /** The patterns of the final rows, in order. */
  final List<PatternEntry> entries = new ArrayList<>();

  /** For each row, the branch row that it stands under. */
  int[] branches = new int[256];

  /** For a branch row, the row after its last; for a final row, its place in {@link #entries}. */
  int[] links = new int[256];

  void append(Chain chain, int branch) {
    Chain at = chain;
    for (; at instanceof Link link; at = link.next) {
      add(link.step, branch);
    }
    if (at instanceof Accept accept) {
      links[steps.size() - 1] = entries.size();
      entries.add(accept.pattern());
    } else if (at instanceof Scope scope) {
      appendScope(scope.alternatives(), branch);
    } else if (at instanceof Switch choice) {
      appendSwitch(choice, branch);
    }
  }

  private void appendScope(List<Chain> alternatives, int branch) {
    for (int i = 0; i < alternatives.size(); i++) {
      appendBranch(new Step.Alternative(i), alternatives.get(i), branch);
    }
    add(new Step.End(Step.Choice.SCOPE), branch);
  }

  private void appendSwitch(Switch choice, int branch) {
    List<Link> cases = choice.cases();
    for (int i = 0; i < cases.size(); i++) {
      Step opening = new Step.Case(i, (CheckStep) cases.get(i).step);
      appendBranch(opening, cases.get(i).next, branch);
    }
    add(new Step.End(choice.choice()), branch);
  }

  private void appendBranch(Step opening, Chain body, int branch) {
    int row = steps.size();
    add(opening, branch);
    append(body, row);
    links[row] = steps.size();
  }

  private void add(Step step, int branch) {
    if (steps.size() == branches.length) {
      branches = Arrays.copyOf(branches, 2 * steps.size());
      links = Arrays.copyOf(links, 2 * steps.size());
    }
    branches[steps.size()] = branch;
    steps.add(step);
  }
}
