package dev.tdlens.compiler.record;

import dev.tdlens.compiler.diagnostic.Diagnostic;

/** A def lacks a field that its reader needs, or holds another kind of value there. */
public final class FieldException extends RuntimeException {
  private final transient Diagnostic diagnostic;

  FieldException(Diagnostic diagnostic) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
