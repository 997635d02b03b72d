package dev.tdlens.compiler.logic;

/** Unwinds an operation on conditions that outgrew its limit. */
final class TooComplexException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  TooComplexException() {
    super(null, null, false, false);
  }
}
