package dev.tdlens.compiler.diagnostic;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One finding. Its spans are position-free, so it may be cached across edits.
 *
 * @param stops for an error, the back ends of {@code llvm-tblgen} that fail on it
 */
public record Diagnostic(
    String code,
    Severity severity,
    String message,
    Span span,
    List<Related> related,
    List<Fix> fixes,
    @Nullable Evidence evidence,
    List<BackEnd> stops,
    Blame blame) {

  /** Another place that explains the finding. */
  public record Related(String message, Span span) {}

  /** A repair. A safe one cannot change what the author meant, so it may be applied unasked. */
  public record Fix(String title, boolean safe, List<Edit> edits) {}

  public record Edit(Span span, String text) {}

  /**
   * A DAG, in pattern syntax, whose selection under some features and assumptions shows the hazard.
   */
  public record Evidence(String dag, List<String> features, Map<String, Boolean> assumed) {
    public Evidence(String dag, List<String> features) {
      this(dag, features, Map.of());
    }
  }

  public static Diagnostic of(String code, Severity severity, String message, Span span) {
    return new Diagnostic(
        code, severity, message, span, List.of(), List.of(), null, List.of(), Blame.NONE);
  }

  public static Diagnostic error(String code, String message, Span span) {
    return of(code, Severity.ERROR, message, span);
  }

  /** This finding at another place. */
  public Diagnostic at(Span place) {
    return new Diagnostic(code, severity, message, place, related, fixes, evidence, stops, blame);
  }

  /** This finding with more text at the end of its message. */
  public Diagnostic saying(String more) {
    return new Diagnostic(
        code, severity, message + more, span, related, fixes, evidence, stops, blame);
  }

  /** This finding with its message and its notes rewritten. */
  public Diagnostic reworded(UnaryOperator<String> rewrite) {
    List<Related> notes =
        related.stream().map(each -> new Related(rewrite.apply(each.message), each.span)).toList();
    return new Diagnostic(
        code, severity, rewrite.apply(message), span, notes, fixes, evidence, stops, blame);
  }

  /** This finding, also pointing at each {@code defm} that led to it. */
  public Diagnostic instantiatedAt(List<Span> instantiations) {
    Diagnostic result = this;
    for (Span instantiation : instantiations) {
      result = result.withRelated("instantiated here", instantiation);
    }
    return result;
  }

  public Diagnostic withRelated(String note, Span place) {
    return withRelated(List.of(new Related(note, place)));
  }

  public Diagnostic withRelated(List<Related> added) {
    List<Related> more = Stream.concat(related.stream(), added.stream()).toList();
    return new Diagnostic(code, severity, message, span, more, fixes, evidence, stops, blame);
  }

  public Diagnostic withFix(Fix fix) {
    List<Fix> more = Stream.concat(fixes.stream(), Stream.of(fix)).toList();
    return new Diagnostic(code, severity, message, span, related, more, evidence, stops, blame);
  }

  public Diagnostic withEvidence(Evidence shown) {
    return new Diagnostic(code, severity, message, span, related, fixes, shown, stops, blame);
  }

  /** This finding with another severity. */
  public Diagnostic withSeverity(Severity other) {
    return new Diagnostic(code, other, message, span, related, fixes, evidence, stops, blame);
  }

  /**
   * This finding, to be merged with those of its rule that have an equal cause; see {@link Blame}.
   * Its first related place should show that cause.
   */
  public Diagnostic causedBy(Object cause, String key) {
    return with(
        new Blame(blame.record(), blame.name(), blame.locations(), cause, key, blame.shownBy()));
  }

  /** This finding, kept apart from those of its rule and place that are about something else. */
  public Diagnostic about(String aspect) {
    return with(new Blame(blame.record(), blame.name(), blame.locations(), null, aspect, null));
  }

  public Diagnostic with(Blame other) {
    return new Diagnostic(code, severity, message, span, related, fixes, evidence, stops, other);
  }

  /** Marks the errors among some findings as lying in one part of the description. */
  public static List<Diagnostic> within(BackEnd.Input input, List<Diagnostic> findings) {
    List<BackEnd> stopped = BackEnd.reading(input);
    return findings.stream()
        .map(each -> each.severity == Severity.ERROR ? each.stopping(stopped) : each)
        .toList();
  }

  /** This error, as one on which just these back ends fail. */
  public Diagnostic stopping(List<BackEnd> backEnds) {
    return new Diagnostic(code, severity, message, span, related, fixes, evidence, backEnds, blame);
  }
}
