package dev.tdlens.compiler.eval.problem;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Abandons the smallest thing that can be done without: a field, a record or a statement. */
public final class Failure extends RuntimeException {
  private static final int LONGEST_QUOTE = 120;

  private final transient @Nullable Problem problem;

  public Failure(@Nullable Problem problem) {
    super(null, null, false, false);
    this.problem = problem;
  }

  /** A failure whose cause has been reported already. */
  public static Failure silent() {
    return new Failure(null);
  }

  /** Fails in silence if part of a value has failed before. */
  public static void ifTainted(Value value) {
    if (FailedValue.taints(value)) {
      throw silent();
    }
  }

  public static Failure of(Diagnostic diagnostic) {
    return new Failure(Problem.of(diagnostic));
  }

  public static Failure at(Span span, String code, String message) {
    return of(Diagnostic.error(code, message, span));
  }

  /** A global name that nothing declares. */
  public static Failure unknown(Span span, String message, Problem.Missing missing) {
    return new Failure(
        new Problem(Diagnostic.error(Codes.UNKNOWN_NAME, message, span), null, missing));
  }

  public static Failure unknownClass(Span span, String name) {
    return unknown(
        span,
        "There is no class named '" + name + "'.",
        new Problem.Missing(Problem.Namespace.CLASS, name, List.of()));
  }

  /** A value that is not what its place needs, as in "!size takes a list". */
  public static Failure mismatch(Span span, String need, Value found) {
    return FailedValue.taints(found)
        ? silent()
        : at(span, Codes.TYPE_MISMATCH, need + ", but gets " + describe(found) + ".");
  }

  /** A value and its type, short enough for a message. */
  public static String describe(Value value) {
    return value.type() == null ? quote(value) : quote(value) + " of type " + value.type();
  }

  /** A value, short enough for a message. */
  public static String quote(Value value) {
    if (value.weight > 100 * LONGEST_QUOTE) {
      return "a very large value";
    }
    String text = value.toString();
    return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
  }

  public @Nullable Problem problem() {
    return problem;
  }
}
