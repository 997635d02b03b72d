package dev.tdlens.compiler.check;

import dev.tdlens.compiler.diagnostic.Diagnostic;

/** A kind of hazard. Each rule is one of the three sorts below, or several of them. */
public interface Rule {
  RulePage page();

  /** What a finding has in common with those that it is merged with: as a rule, its place. */
  default Object causeOf(Diagnostic finding) {
    return finding.span();
  }
}
