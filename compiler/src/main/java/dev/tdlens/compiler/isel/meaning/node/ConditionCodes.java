package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;

/** The meanings of the enumerators of {@code ISD::CondCode}. */
final class ConditionCodes {
  private ConditionCodes() {}

  /** Compares two lanes. The value is one bit. */
  static PartialBits compare(String code, boolean isFloat, PartialBits left, PartialBits right) {
    Wire a = left.bits();
    Wire b = right.bits();
    return (isFloat ? reals(code, a, b) : PartialBits.of(integers(code, a, b)))
        .needing(left)
        .needing(right);
  }

  private static Wire integers(String code, Wire a, Wire b) {
    Gate less = code.startsWith("SETU") ? Gate.BELOW : Gate.LESS;
    return relation(code, a.test(less, b), a.test(Gate.EQUAL, b), b.test(less, a));
  }

  private static PartialBits reals(String code, Wire a, Wire b) {
    Wire ordered = FloatNodes.isNumber(a).and(FloatNodes.isNumber(b));
    if (code.equals("SETO") || code.equals("SETUO")) {
      return PartialBits.of(code.equals("SETO") ? ordered : ordered.not());
    }
    Wire holds =
        relation(code, a.test(Gate.FLESS, b), a.test(Gate.FEQUAL, b), b.test(Gate.FLESS, a));
    if (code.startsWith("SETO")) {
      return PartialBits.of(holds.and(ordered));
    }
    return code.startsWith("SETU")
        ? PartialBits.of(holds.or(ordered.not()))
        : PartialBits.of(holds).onlyIf(ordered);
  }

  private static Wire relation(String code, Wire less, Wire equal, Wire greater) {
    return switch (code.substring(Math.max(0, code.length() - 2))) {
      case "EQ" -> equal;
      case "NE" -> equal.not();
      case "LT" -> less;
      case "GE" -> less.not();
      case "GT" -> greater;
      case "LE" -> greater.not();
      default -> throw NoMeaning.ofLlvms(code);
    };
  }

  /** Whether a comparison of integers with a constant has the same value for all of them. */
  static Wire isForegone(String code, Wire constant) {
    Wire least = code.startsWith("SETU") ? constant.constant(0) : constant.signBit();
    Wire atLeast = integers(code, least, constant);
    boolean orders = !code.endsWith("EQ") && !code.endsWith("NE");
    return orders
        ? atLeast.test(Gate.EQUAL, integers(code, least.not(), constant))
        : atLeast.constant(0);
  }
}
