package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A fold of LLVM's combiner, or an expansion of its legalizer.
 *
 * @param effect what it does, as a clause: "a subtraction of a constant becomes an addition"
 */
public record Rewrite(String effect, Shape.Operation from, Shape to, Guard guard) {
  /** A DAG that it applies to, in pattern syntax, given the types of its root and its variables. */
  public String sample(ValueType root, ValueType variables, LlvmRelease release) {
    return write(from, root, variables, release);
  }

  private static String write(
      Shape shape, ValueType root, ValueType variables, LlvmRelease release) {
    if (shape instanceof Shape.Variable variable) {
      return variables.name() + ":$" + variable.name().toLowerCase(Locale.ROOT);
    } else if (shape instanceof Shape.Operation operation) {
      ValueType type = operation.typed() == Shape.Typed.AS_X ? variables : root;
      String name =
          operation.opcode() == Isd.BITCAST ? "bitconvert" : operation.opcode().spelling(release);
      StringJoiner text = new StringJoiner(", ", "(" + type.name() + " (" + name + " ", "))");
      operation.operands().forEach(operand -> text.add(write(operand, root, variables, release)));
      return text.toString();
    } else if (shape instanceof Shape.Real) {
      return "(" + root.name() + " fpimm)";
    }
    long value =
        shape instanceof Shape.Literal literal
            ? literal.value()
            : shape == Shape.Constant.NEGATED_POWER_OF_TWO ? -8 : 8;
    return "(" + root.name() + " " + value + ")";
  }
}
