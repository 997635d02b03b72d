package dev.tdlens.compiler.diagnostic;

/** How sure a finding is, most severe first. */
public enum Severity {
  /** {@code llvm-tblgen} would reject this or crash on it. */
  ERROR,
  /** {@code llvm-tblgen} accepts it, and the hazard is proven. */
  WARNING,
  /** Likely, but it rests on C++ that cannot be read, or on intent. */
  INFO
}
