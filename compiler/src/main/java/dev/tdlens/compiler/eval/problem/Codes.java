package dev.tdlens.compiler.eval.problem;

/** The codes of evaluation's findings. */
public final class Codes {
  public static final String SYNTAX_ERROR = "syntax-error";
  public static final String UNKNOWN_NAME = "unknown-name";
  public static final String TYPE_MISMATCH = "type-mismatch";
  public static final String BAD_ARGUMENT = "bad-argument";
  public static final String BAD_OPERATION = "bad-operation";
  public static final String REDEFINITION = "redefinition";
  public static final String MISPLACED_STATEMENT = "misplaced-statement";
  public static final String UNRESOLVED_VALUE = "unresolved-value";
  public static final String ASSERTION_FAILED = "assertion-failed";
  public static final String LIMIT_EXCEEDED = "limit-exceeded";
  public static final String DUMP = "dump";

  private Codes() {}
}
