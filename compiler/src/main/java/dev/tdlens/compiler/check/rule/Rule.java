package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import java.util.List;

/**
 * A kind of mistake, with its page and the checks that find it. A rule has no state: one object
 * serves all roots and threads, and the driver remembers what its checks read and found.
 */
public interface Rule {
  RulePage page();

  /**
   * For a rule that foretells errors of the build, the back ends that may give them. It is skipped
   * if the build runs none of them. Each finding names those that it {@linkplain
   * Diagnostic#stopping stops}, or else is taken to stop them all.
   */
  default List<BackEnd> backEnds() {
    return List.of();
  }

  /** Whether the rule holds only for a backend that selects with SelectionDAG. */
  default boolean needsSelectionDag() {
    return page().group() == RulePage.Group.AGAINST_THE_CPP;
  }

  /** Says which checks to run on what. It is called once. */
  void plan(RulePlan plan);
}
