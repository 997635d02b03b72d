package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step that makes part of an entry's result. It cannot fail, so none precedes one that can. */
public sealed interface BuildStep extends Step {
  /** Makes an immediate; {@code enumerator} is the register class or index whose ID it is. */
  record EmitInteger(long value, TypeSet type, @Nullable Def enumerator, @Override int fills)
      implements BuildStep, Step.Filling {}

  /** Makes a register operand; null stands for {@code zero_reg}. */
  record EmitRegister(@Nullable Register register, TypeSet type, @Override int fills)
      implements BuildStep, Step.Filling {}

  /** Makes an immediate of the constant in a slot. */
  record ConvertToTarget(int slot, @Override int fills) implements BuildStep, Step.Filling {}

  /** Runs an {@code SDNodeXForm} on the value in a slot. */
  record ApplyTransform(Transform transform, int slot, @Override int fills)
      implements BuildStep, Step.Filling {}

  /** Copies the value in a slot to the physical register in which the instruction expects it. */
  record CopyToRegister(int slot, Register register) implements BuildStep {}

  /** A step that builds an instruction from the values in some slots. */
  sealed interface Machine extends BuildStep {
    Shape shape();

    List<Integer> slots();
  }

  /** The last step of an entry. */
  sealed interface Final extends BuildStep {}

  /** Builds an instruction as a new node. */
  record EmitNode(@Override Shape shape, @Override List<Integer> slots, @Override int fills)
      implements Machine, Step.Filling {}

  /** Turns the matched node into an instruction. */
  record MorphNode(@Override Shape shape, @Override List<Integer> slots)
      implements Machine, Final {}

  /**
   * Replaces the matched node's results by the values in some slots. It names its entry since LLVM
   * merges two completions only when they belong to one pattern.
   */
  record Complete(PatternEntry entry, List<Integer> slots) implements Final {}

  /**
   * A machine node to build, less its operands.
   *
   * @param fixedOperands how many of the matched node's operands are not passed on as they are; -1
   *     unless it is variadic
   */
  record Shape(
      Instruction instruction,
      List<TypeSet> types,
      boolean chain,
      boolean glueIn,
      boolean glueOut,
      boolean memory,
      int fixedOperands) {
    boolean dependsOnMode() {
      return types.stream().anyMatch(type -> type.single() == null);
    }
  }
}
