package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;

/** A kind of hazard. Each rule is one of the three sorts below, or several of them. */
public interface Rule {
  RulePage page();

  /** Findings at different places are merged too if this is equal for them. */
  default Object causeOf(Diagnostic finding) {
    return finding.span();
  }
}
