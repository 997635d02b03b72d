package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodeProperty;
import java.util.List;

/**
 * One instruction of the matcher, whichever of LLVM's shorter or longer opcodes encodes it.
 *
 * <p>The matcher has a cursor on one node of the DAG, and a list of numbered slots that hold the
 * values which the result will need. The steps here move the cursor, fill slots and choose between
 * alternatives. A {@link CheckStep} accepts or rejects, and a {@link BuildStep} makes part of the
 * result.
 */
public sealed interface Step
    permits Step.Branch,
        Step.End,
        Step.Move,
        Step.Capture,
        Step.MergeChains,
        Step.Filling,
        CheckStep,
        BuildStep {
  /** The {@link #child} of a step that acts on the node under the cursor. */
  int SELF = -1;

  /** The operand of the cursor's node that the step acts on, or {@link #SELF}. */
  default int child() {
    return SELF;
  }

  default boolean isOnChild() {
    return child() != SELF;
  }

  /** The kinds of group in which the matcher chooses. */
  enum Choice {
    /** Alternatives that are tried in order until one matches. */
    SCOPE,
    /** Cases of which the node's opcode selects one. */
    OPCODE,
    /** Cases of which the node's type selects one. */
    TYPE
  }

  /** Opens one member of a group. */
  sealed interface Branch extends Step {
    /** Its place in the group, from 0. */
    int place();
  }

  /** Opens one alternative of a scope. */
  record Alternative(@Override int place) implements Branch {}

  /** Opens the case of a switch that a test of the opcode or of the type selects. */
  record Case(@Override int place, CheckStep test) implements Branch {}

  /** Closes a group: no member is left. */
  record End(Choice choice) implements Step {}

  /** Moves the cursor to an operand of its node, to another operand of the parent, or back up. */
  record Move(Direction direction, int operand) implements Step {
    static final Move TO_PARENT = new Move(Direction.PARENT, 0);
  }

  /** Where a {@link Move} goes. */
  enum Direction {
    CHILD,
    SIBLING,
    PARENT
  }

  /** Keeps the node's memory operand or its glue input for the result. */
  enum Capture implements Step {
    MEMORY,
    GLUE
  }

  /** Joins the chains of the nodes in some slots. It fails if that would make a cycle. */
  record MergeChains(List<Integer> slots) implements Step {}

  /** A step that appends to the slots. */
  sealed interface Filling extends Step
      permits Save,
          TakeApart,
          BuildStep.EmitInteger,
          BuildStep.EmitRegister,
          BuildStep.ConvertToTarget,
          BuildStep.ApplyTransform,
          BuildStep.EmitNode {
    /** The first slot that LLVM believes it to fill. */
    int fills();
  }

  /**
   * Records a value in the next slot.
   *
   * @param label what the value is to the pattern
   * @param counted false where LLVM forgets the slot, so that all later ones are off by one
   */
  record Save(@Override int child, String label, boolean counted, @Override int fills)
      implements Filling {}

  /**
   * Asks a complex pattern about the value in a slot, and records what it yields. Since it both
   * tests and records, nothing moves across it.
   */
  record TakeApart(ComplexPattern pattern, int slot, @Override int fills) implements Filling {
    /** Its operands, and the node whose chain it takes. */
    public int slotCount() {
      return pattern.operandCount() + (pattern.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
    }
  }
}
