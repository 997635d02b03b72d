package dev.tdlens.compiler.record;

import dev.tdlens.compiler.diagnostic.Diagnostic;

/** A def lacks a field that its reader needs, or holds another kind of value there. */
public final class FieldException extends RuntimeException {
  /** The code when the field's evaluation failed, which has been reported already. */
  public static final String FOLLOW_ON = "follow-on";

  static final String BAD_FIELD = "bad-field";

  private final transient Diagnostic diagnostic;

  FieldException(Diagnostic diagnostic) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
  }

  /** Whether a finding comes from such an exception about a field of this name. */
  public static boolean isAbout(Diagnostic finding, String field) {
    return finding.code().equals(BAD_FIELD) && finding.message().startsWith(opening(field));
  }

  static String opening(String field) {
    return "Field '" + field + "' of ";
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
