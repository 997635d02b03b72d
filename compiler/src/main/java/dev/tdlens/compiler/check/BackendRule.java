package dev.tdlens.compiler.check;

/** A rule that looks at the whole backend. It runs after every edit, so it must be quick. */
public interface BackendRule extends Rule {
  void check(Backend backend, Report report);
}
