package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import java.util.List;

/**
 * The meaning of one of LLVM's nodes, for a scalar or for one lane of a vector.
 *
 * @param alike how many of the first operands are as wide as the result
 */
record LaneOperation(int arity, int alike, Body body) {
  /** Computes a lane of a certain width. */
  interface Body {
    PartialBits apply(List<PartialBits> operands, int width);
  }

  /** Computes a lane from operands that are wholly known. */
  interface Strict {
    PartialBits apply(Wire a, Wire b, Wire c, int width);
  }

  /** An operation whose value is unknown if any bit of an operand is. */
  static LaneOperation strict(int arity, int alike, Strict body) {
    return new LaneOperation(
        arity,
        alike,
        (operands, width) -> {
          Wire a = operands.get(0).bits();
          Wire b = operands.get(Math.min(1, arity - 1)).bits();
          PartialBits value = body.apply(a, b, operands.get(arity - 1).bits(), width);
          for (PartialBits operand : operands) {
            value = value.needing(operand);
          }
          return value;
        });
  }
}
