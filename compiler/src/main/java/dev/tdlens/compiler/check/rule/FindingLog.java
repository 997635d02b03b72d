package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;

/** Takes the findings of a check. */
public interface FindingLog {
  /** Adds a finding that belongs to no def. */
  void add(Diagnostic finding);

  /** Adds a finding on a def. Those of one rule with one cause are shown as one. */
  void add(Diagnostic finding, Def def);
}
