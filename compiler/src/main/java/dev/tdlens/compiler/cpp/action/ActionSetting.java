package dev.tdlens.compiler.cpp.action;

import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.grammar.text.Span;
import org.jspecify.annotations.Nullable;

/**
 * The action for an operation on a type, in some subtargets.
 *
 * @param action null if it cannot be read
 * @param place the statement that set it, or that could not be read
 */
public record ActionSetting(
    Condition when, @Nullable Action action, Source source, @Nullable Span place) {
  /** Who decided. */
  public enum Source {
    LLVM_DEFAULT,
    /** A loop that gives one action to every opcode. */
    BLANKET,
    STATEMENT,
    SETTINGS_FILE
  }

  /** The same setting, in fewer subtargets. */
  public ActionSetting within(Condition condition) {
    return new ActionSetting(when.and(condition), action, source, place);
  }
}
