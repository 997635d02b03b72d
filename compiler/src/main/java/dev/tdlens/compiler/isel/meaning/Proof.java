package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one pattern.
 *
 * @param detail why it is not checked, or what limits its verdict; may be empty
 * @param inputs on how many inputs the two sides were seen to agree
 * @param lessons what gave the result's instructions their meanings
 * @param missing the node or instruction whose meaning would let it be checked
 * @param culprit the lesson that is more likely at fault than the refuted pattern
 */
public record Proof(
    Kind kind,
    String detail,
    int inputs,
    @Nullable Counterexample counterexample,
    List<Lesson> lessons,
    @Nullable String missing,
    @Nullable Lesson culprit) {

  /** The verdicts, the worst and then the best first. */
  public enum Kind {
    REFUTED,
    PROVED,
    AGREES,
    DEFINES,
    NOT_CHECKED;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  static final Proof DEFINITION = new Proof(Kind.DEFINES, "", 0, null, List.of(), null, null);

  static Proof notChecked(NoMeaning why) {
    String detail = String.valueOf(why.getMessage());
    return new Proof(Kind.NOT_CHECKED, detail, 0, null, List.of(), why.missing, null);
  }

  /** Whether the pattern is refuted in a certain way. */
  public boolean shows(Counterexample.Fault fault) {
    return counterexample != null && counterexample.fault() == fault;
  }

  Proof blaming(@Nullable Lesson lesson) {
    return new Proof(kind, detail, inputs, counterexample, lessons, missing, lesson);
  }

  /** The verdict in words, with no full stop. */
  public String describe() {
    String note = detail.isEmpty() ? "" : "; " + detail;
    return switch (kind) {
      case REFUTED -> "refuted: " + refutation();
      case PROVED -> "proved" + note;
      case AGREES -> "agrees on " + inputs + " inputs" + note;
      case DEFINES -> "defines its instruction" + note;
      case NOT_CHECKED -> "not checked: " + detail;
    };
  }

  /** The counterexample as a clause. */
  public String refutation() {
    return Objects.requireNonNull(counterexample).describe();
  }
}
