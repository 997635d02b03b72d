package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.machine.node.Opcode;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** One side of a {@link Rewrite}. */
public sealed interface Shape {
  /** Which type a node has: that of the rewritten node, or that of a variable. */
  enum Typed {
    AS_ROOT,
    AS_X,
    AS_Y
  }

  /** An operation. One that is matched may have to be the only user's alone. */
  record Operation(Opcode opcode, Typed typed, boolean oneUse, List<Shape> operands)
      implements Shape {
    Operation usedOnce() {
      return new Operation(opcode, typed, true, operands);
    }

    Operation typedAsY() {
      return new Operation(opcode, Typed.AS_Y, oneUse, operands);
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

  /** An integer constant that is neither the least nor the greatest, signed or unsigned. */
  enum Inner implements Shape {
    CONSTANT;

    boolean accepts(long value, int bits) {
      long fromEdge = value << (Long.SIZE - bits + 1) >> (Long.SIZE - bits + 1);
      return fromEdge != 0 && fromEdge != -1;
    }
  }

  /** A second integer constant, which must bear a relation to the first. */
  record Second(Relation relation) implements Shape {
    /** A test of both constants and the width of the type. */
    public interface Relation {
      boolean holds(long first, long second, int bits);
    }
  }

  /** A new constant, from both matched ones. */
  record Joined(Formula value) implements Shape {
    /** A function of both constants and the width of the type. */
    public interface Formula {
      long of(long first, long second, int bits);
    }
  }

  /** A condition code, such as {@code SETLT}. */
  record Code(String name) implements Shape {}

  /** A new type operand. */
  record Type(String name) implements Shape {}

  /** A new constant, from the matched one and the width of the type. */
  record Computed(LongBinaryOperator value) implements Shape {}

  static Operation op(Opcode opcode, Shape... operands) {
    return new Operation(opcode, Typed.AS_ROOT, false, List.of(operands));
  }
}
