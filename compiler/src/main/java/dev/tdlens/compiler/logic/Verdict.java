package dev.tdlens.compiler.logic;

/** The answer to a question about code that may be only partly readable. */
public enum Verdict {
  /** Proven, whatever the unreadable parts do. */
  YES,
  /** Disproven, whatever the unreadable parts do. */
  NO,
  UNKNOWN
}
