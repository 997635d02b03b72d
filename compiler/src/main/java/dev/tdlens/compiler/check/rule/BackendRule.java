package dev.tdlens.compiler.check.rule;

/**
 * A rule that looks at the whole backend. It runs after every edit, so it must be quick. It may
 * keep what follows from the C++ and the processors, since it is made anew when they change.
 */
public interface BackendRule extends Rule {
  void check(RuleContext backend, FindingLog report);
}
