package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.eval.term.Substitution;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An {@code assert}, or without a condition a {@code dump}. */
public record Check(@Nullable Value condition, Value message, Span span) implements Entry {
  @Override
  public void forEachDraft(Consumer<Draft> action) {}

  boolean isDump() {
    return condition == null;
  }

  public Check substitute(Substitution substitution) {
    Value newCondition = condition == null ? null : substitution.apply(condition);
    Value newMessage = substitution.apply(message);
    return newCondition == condition && newMessage == message
        ? this
        : new Check(newCondition, newMessage, span);
  }

  /** What the statement has to say, now that nothing more will be substituted. */
  @Nullable Diagnostic verdict() {
    if (FailedValue.taints(condition == null ? message : condition)) {
      return null;
    }
    if (condition == null) {
      return message instanceof StringValue text
          ? Diagnostic.of(Codes.DUMP, Severity.INFO, text.value(), span)
          : Diagnostic.error(
              Codes.TYPE_MISMATCH,
              "A dump prints a string, but gets "
                  + Failure.describe(message)
                  + ". Wrap it in !repr.",
              span);
    }
    IntValue holds = Conversions.toInt(condition);
    if (holds == null) {
      return Diagnostic.error(
          Codes.TYPE_MISMATCH,
          "An assertion tests a known number, but gets " + Failure.describe(condition) + ".",
          span);
    }
    if (holds.value() != 0) {
      return null;
    }
    String text = message instanceof StringValue string ? string.value() : Failure.quote(message);
    return Diagnostic.error(Codes.ASSERTION_FAILED, "This assertion does not hold: " + text, span);
  }
}
