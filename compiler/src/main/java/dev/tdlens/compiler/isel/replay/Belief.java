package dev.tdlens.compiler.isel.replay;

/** What a replay knows of a check. */
enum Belief {
  PASSES,
  /** It was not observed, and may well pass. */
  MAY_PASS,
  /** It was not observed, and needs a feature that the test did not ask for. */
  UNLIKELY,
  FAILS;

  static Belief of(boolean passes) {
    return passes ? PASSES : FAILS;
  }
}
