package dev.tdlens.compiler.record;

import dev.tdlens.compiler.diagnostic.Diagnostic;

/** A def lacks a field that its reader needs, or holds another kind of value there. */
public final class FieldException extends RuntimeException {
  /** The code when the field's evaluation failed, which has been reported already. */
  public static final String FOLLOW_ON = "follow-on";

  private final transient Diagnostic diagnostic;

  FieldException(Diagnostic diagnostic) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
