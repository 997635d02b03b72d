package dev.tdlens.compiler.diagnostic;

import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which record a finding is about, and what causes it. Findings with one cause are shown as one.
 *
 * @param record identifies the record from one commit to the next, so it holds no place or number
 * @param name the record's name, if its author gave it one
 * @param locations the head of the record, then each {@code defm} that led to it, innermost first
 * @param cause equal for the findings of a rule that one edit would mend, and a {@link Span} if
 *     that edit has a place; null if it is the finding's own place
 * @param causeKey identifies the cause in the same way; empty if the rule and the record tell it
 * @param shownBy the span of the related place that shows the cause
 */
public record Blame(
    String record,
    @Nullable String name,
    List<Span> locations,
    @Nullable Object cause,
    String causeKey,
    @Nullable Span shownBy) {
  /** For a finding that is about no record. */
  public static final Blame NONE = new Blame("", null, List.of(), null, "", null);
}
