package dev.tdlens.compiler.isel.replay;

import java.util.List;
import java.util.Objects;

/**
 * A value that a winning pattern leaves in the DAG, as a tree of instructions over the values that
 * it matched.
 */
public record Outcome(Kind kind, String text, List<Outcome> operands) {
  /** What the text and the operands are. */
  public enum Kind {
    /** The path to a value of the DAG, which is selected in its own turn. */
    VALUE,
    /** A number, a register or an enumerator. */
    CONSTANT,
    /** The name of C++ that computes it from the first operand. A second is the number it gives. */
    COMPUTED,
    /** An instruction's name, with the number of its result unless that is the first. */
    INSTRUCTION
  }

  public Outcome {
    Objects.requireNonNull(kind);
    Objects.requireNonNull(text);
    operands = List.copyOf(operands);
    if (kind == Kind.COMPUTED && operands.isEmpty()) {
      throw new IllegalArgumentException("A computed value has an input.");
    }
  }

  static Outcome constant(Object text) {
    return new Outcome(Kind.CONSTANT, text.toString(), List.of());
  }

  /** The constant that it is known to be, or else itself. */
  Outcome evaluated() {
    return kind == Kind.COMPUTED && operands.size() > 1 ? operands.get(1) : this;
  }
}
