package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A machine instruction as it was declared. Whether it loads, stores or has side effects depends on
 * the patterns too, and is theirs to tell.
 *
 * @param operands the outputs, then the inputs, without {@code variable_ops}
 * @param outputCount how many operands are outputs
 * @param resultCount how many leading operands a pattern does not pass: those that the
 *     instruction's own pattern sets, or all outputs if it has none
 * @param implicitDefs its {@code Defs}
 * @param implicitResult the type of the first of those if it has just one, which makes that
 *     register a further result in patterns
 * @param pattern the trees of its {@code Pattern}; none if they mention {@code null_frag}
 */
public record Instruction(
    Def def,
    List<Operand> operands,
    int outputCount,
    int resultCount,
    boolean isVariadic,
    List<Tie> ties,
    List<Def> implicitDefs,
    @Nullable TypeSet implicitResult,
    List<DagValue> pattern,
    int cost,
    int codeSize)
    implements Symbol.Defined {
  /**
   * An entry of {@code outs} or {@code ins}.
   *
   * @param position the index of its first machine operand
   * @param partNames the names in {@code (mem $base, $offset):$address}; none if it gives none
   */
  public record Operand(
      String name, OperandType type, int position, Span span, List<String> partNames) {}

  /** Two machine operands, by position, that must get the same register. */
  public record Tie(int output, int input) {}

  /** Whether a bit field such as {@code isCommutable} is set to 1. */
  public boolean is(String flag) {
    return def.find(flag) == BitValue.ONE;
  }

  public @Nullable Operand operandNamed(String name) {
    for (Operand operand : operands) {
      if (operand.name().equals(name)) {
        return operand;
      }
    }
    return null;
  }

  /** The entry of {@code outs} or {@code ins} that holds a machine operand. */
  public Operand operandAt(int position) {
    int index = operands.size() - 1;
    while (operands.get(index).position() > position) {
      index--;
    }
    return operands.get(index);
  }

  /** How many values it yields as a node of a pattern's result. */
  public int valueCount() {
    int values = implicitResult == null ? 0 : 1;
    for (int i = 0; i < outputCount; i++) {
      values += operands.get(i).type().hasDefault() ? 0 : 1;
    }
    return values;
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
