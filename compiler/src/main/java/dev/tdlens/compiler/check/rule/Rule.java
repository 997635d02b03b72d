package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;

/**
 * A kind of mistake, with its page and the checks that find it. A rule has no state: one object
 * serves all roots and threads, and the driver remembers what its checks read and found.
 */
public interface Rule {
  RulePage page();

  /** Says which checks to run on what. It is called once. */
  void plan(RulePlan plan);

  /** Findings at different places are merged too if this is equal for them. */
  default Object causeOf(Diagnostic finding) {
    return finding.span();
  }
}
