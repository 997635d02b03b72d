package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step that only accepts or rejects, and so may run earlier than it was written. */
public sealed interface CheckStep extends Step {
  /** The value is the one that a slot holds. */
  record Same(@Override int child, int slot) implements CheckStep {}

  /**
   * The subtarget passes the C++ in the table, which was made of predicates and a hardware mode.
   */
  record Requirement(String code, List<Def> predicates, @Nullable ModeCondition mode)
      implements CheckStep {}

  /** The node passes a fragment's predicate, which may read the operands in some slots. */
  record Satisfies(NodePredicate predicate, List<Integer> slots) implements CheckStep {}

  /** The node has an operator's opcode. */
  record HasOpcode(SdNode operator) implements CheckStep {}

  /** A result has a type, which may depend on the hardware mode. */
  record HasType(@Override int child, int result, TypeSet type) implements CheckStep {}

  /** The node is a constant; {@code intrinsic} is set if the value is the ID of one. */
  record IsInteger(@Override int child, long value, @Nullable Def intrinsic) implements CheckStep {}

  /** The node is a condition code. */
  record IsCondition(@Override int child, Def code) implements CheckStep {}

  /** The node is a type that stands as an operand. */
  record NamesType(TypeSet type) implements CheckStep {}

  /** The node is an {@code and}, or else an {@code or}, with a mask. */
  record IsMasked(boolean and, long mask) implements CheckStep {}

  /** The node is a vector of all ones. */
  record AllOnes() implements CheckStep {}

  /** The node is a vector of zeros. */
  record AllZeros() implements CheckStep {}

  /** The node, which has a chain, may become part of the root's instruction. */
  record Foldable() implements CheckStep {}
}
