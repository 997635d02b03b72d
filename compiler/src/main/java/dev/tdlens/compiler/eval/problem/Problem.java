package dev.tdlens.compiler.eval.problem;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding as a statement's memo keeps it: without whatever depends on the rest of the program.
 *
 * @param cause the expression at fault, when the diagnostic stands on the record that holds it
 * @param missing the name whose absence is the error
 */
public record Problem(Diagnostic diagnostic, @Nullable Span cause, @Nullable Missing missing) {
  /** Where a name was looked for. */
  public enum Namespace {
    VALUE,
    CLASS,
    MULTICLASS
  }

  /** A failed lookup, with the names besides the global ones that were in scope. */
  public record Missing(Namespace namespace, String name, List<String> localNames) {}

  public static Problem of(Diagnostic diagnostic) {
    return new Problem(diagnostic, null, null);
  }
}
