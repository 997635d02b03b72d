package dev.tdlens.compiler.diagnostic;

import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;

/** One finding. Its spans are position-free, so it may be cached across edits. */
public record Diagnostic(
    String code, Severity severity, String message, Span span, List<Related> related) {

  /** Another place that explains the finding. */
  public record Related(String message, Span span) {}

  public static Diagnostic of(String code, Severity severity, String message, Span span) {
    return new Diagnostic(code, severity, message, span, List.of());
  }

  public static Diagnostic error(String code, String message, Span span) {
    return of(code, Severity.ERROR, message, span);
  }

  public Diagnostic withRelated(String note, Span place) {
    List<Related> more = new ArrayList<>(related);
    more.add(new Related(note, place));
    return new Diagnostic(code, severity, message, span, List.copyOf(more));
  }
}
