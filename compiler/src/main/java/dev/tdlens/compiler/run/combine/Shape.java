package dev.tdlens.compiler.run.combine;

import java.util.List;
import java.util.function.LongBinaryOperator;

/** One side of a {@link Rewrite}. */
public sealed interface Shape {
  /** Which type a node has: that of the rewritten node, or that of the first variable. */
  enum Typed {
    AS_ROOT,
    AS_X
  }

  /** An operation. One that is matched may have to be the only user's alone. */
  record Operation(String opcode, Typed typed, boolean oneUse, List<Shape> operands)
      implements Shape {
    Operation usedOnce() {
      return new Operation(opcode, typed, true, operands);
    }

    Operation typedAsX() {
      return new Operation(opcode, Typed.AS_X, oneUse, operands);
    }
  }

  /** Any value. One that occurs twice is the same value. */
  enum Variable implements Shape {
    X,
    Y
  }

  /** An integer constant of some kind, which the result may compute with. */
  enum Constant implements Shape {
    ANY,
    POWER_OF_TWO,
    NEGATED_POWER_OF_TWO;

    /** Whether a sign-extended value of some width is of this kind. */
    public boolean accepts(long value, int bits) {
      long magnitude = (this == NEGATED_POWER_OF_TWO ? -value : value) << (Long.SIZE - bits);
      return this == ANY || Long.bitCount(magnitude) == 1;
    }
  }

  /** A type operand wider than one bit, whose width counts as the matched constant. */
  enum Width implements Shape {
    OF_TYPE
  }

  record Literal(long value) implements Shape {}

  record Real(double value) implements Shape {}

  /** A new constant, from the matched one and the width of the type. */
  record Computed(LongBinaryOperator value) implements Shape {}

  static Operation op(String name, Shape... operands) {
    return new Operation("ISD::" + name, Typed.AS_ROOT, false, List.of(operands));
  }
}
