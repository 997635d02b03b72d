package dev.tdlens.compiler.machine;

import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * Walks over the operands that a pattern's result gives an instruction, and tells which child of
 * the result's node fills each. In {@code (STORE $v, $base, 4)} the last two children may fill the
 * two parts of one address operand, and a trailing predicate operand may take its default.
 *
 * <p>Each call of {@link #next} moves to one operand that takes its default, or to one child.
 */
public final class OperandPairing {
  private final Instruction instruction;
  private final int childCount;
  private final IntUnaryOperator widthOf;
  private final boolean wholeOrSingle;
  private int operand;
  private int part;
  private int child;
  private boolean started;
  private boolean defaulted;

  private OperandPairing(
      Instruction instruction, int childCount, IntUnaryOperator widthOf, boolean wholeOrSingle) {
    this.instruction = instruction;
    this.childCount = childCount;
    this.widthOf = widthOf;
    this.wholeOrSingle = wholeOrSingle;
    operand = instruction.resultCount();
  }

  /**
   * Pairs as type inference does: a compound operand takes one child that has all its parts, or one
   * child for each part.
   *
   * @param widthOf how many machine operands the child at an index stands for
   */
  public static OperandPairing asTyped(
      Instruction instruction, int childCount, IntUnaryOperator widthOf) {
    return new OperandPairing(instruction, childCount, widthOf, true);
  }

  /** Pairs as the matcher does: a compound operand takes children until it is full. */
  public static OperandPairing asEmitted(
      Instruction instruction, int childCount, IntUnaryOperator widthOf) {
    return new OperandPairing(instruction, childCount, widthOf, false);
  }

  /** Moves on, and tells whether an operand is left. */
  public boolean next() {
    if (started) {
      part += isWhole() ? type().width() : wholeOrSingle ? 1 : widthOf.applyAsInt(child);
      child += hasChild() ? 1 : 0;
      if (part >= type().width()) {
        operand++;
        part = 0;
      }
    }
    started = true;
    boolean found = operand < instruction.operands().size();
    defaulted = found && part == 0 && defaults();
    return found;
  }

  /** A pattern can override only the defaults at the end, for as long as it has children left. */
  private boolean defaults() {
    if (!type().hasDefault()) {
      return false;
    }
    for (int later = operand + 1; later < instruction.operands().size(); later++) {
      if (!instruction.operands().get(later).type().hasDefault()) {
        return true;
      }
    }
    return child == childCount;
  }

  /** Whether what is left of the operand is dealt with in this one move. */
  private boolean isWhole() {
    return !hasChild() || (part == 0 && widthOf.applyAsInt(child) >= type().width());
  }

  public boolean takesDefault() {
    return defaulted;
  }

  /** False for an operand that takes its default, and for one that the pattern has left out. */
  public boolean hasChild() {
    return !defaulted && child < childCount;
  }

  /** The index of the child; after the walk, that of the first child that no operand took. */
  public int child() {
    return child;
  }

  /** The index of the operand in {@link Instruction#operands}. */
  public int index() {
    return operand;
  }

  public Instruction.Operand operand() {
    return instruction.operands().get(operand);
  }

  private OperandType type() {
    return operand().type();
  }

  /** What the child fills: the operand, or a part of it if the child is narrower. */
  public OperandType filled() {
    return isWhole() || type().parts().isEmpty() ? type() : firstPart();
  }

  /** The first machine operand that the child fills. */
  public OperandType firstPart() {
    return type().parts().isEmpty() ? type() : type().parts().get(part).type();
  }

  /** The name of {@link #firstPart}; empty for a part that has none. */
  public String firstPartName() {
    return type().parts().isEmpty()
        ? operand().name()
        : Objects.requireNonNullElse(type().parts().get(part).name(), "");
  }
}
