package dev.tdlens.compiler.isel.matcher;

import static java.util.Objects.requireNonNull;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instruction of the matcher.
 *
 * @param child the operand that it acts on, or {@link #SELF} for the current node
 * @param number a constant, a slot, a result or operand number, or a branch's place in its group
 * @param type one type, or one for each of some hardware modes
 * @param subject what it names; {@link Op} says what that is for each kind of step
 * @param slots the recorded slots that it reads, where it reads several
 * @param fills the first slot that LLVM believes it to fill
 */
public record Step(
    Op op,
    int child,
    long number,
    @Nullable TypeSet type,
    @Nullable Object subject,
    List<Integer> slots,
    int fills) {
  public static final int SELF = -1;

  /**
   * Why a node is recorded.
   *
   * @param counted false where LLVM forgets the slot, so that all later ones are off by one
   */
  public record Purpose(String label, boolean counted) {}

  /** A test of the subtarget: the C++ in the table, and what it was made from. */
  public record Requirement(String code, List<Def> predicates, @Nullable ModeCondition mode) {}

  /**
   * A machine node to build, less its operands.
   *
   * @param fixedOperands how many of the matched node's operands are not passed on as they are; -1
   *     unless it is variadic
   */
  public record Shape(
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

  static Step of(Op op) {
    return of(op, 0);
  }

  static Step of(Op op, long number) {
    return new Step(op, SELF, number, null, null, List.of(), 0);
  }

  Step typed(TypeSet newType) {
    return new Step(op, child, number, newType, subject, slots, fills);
  }

  Step about(@Nullable Object newSubject) {
    return new Step(op, child, number, type, newSubject, slots, fills);
  }

  Step reading(List<Integer> newSlots) {
    return new Step(op, child, number, type, subject, List.copyOf(newSlots), fills);
  }

  Step filling(int slot) {
    return new Step(op, child, number, type, subject, slots, slot);
  }

  Step onChild(int operand) {
    return new Step(op, operand, number, type, subject, slots, fills);
  }

  public boolean isOnChild() {
    return child != SELF;
  }

  /** {@link #number}, where it is an index. */
  public int index() {
    return (int) number;
  }

  /** {@link #type}, for the steps that have one. */
  public TypeSet typeByMode() {
    return requireNonNull(type);
  }

  /** {@link #subject}, for the steps that have one. */
  public <T> T subject(Class<T> kind) {
    return kind.cast(requireNonNull(subject));
  }
}
