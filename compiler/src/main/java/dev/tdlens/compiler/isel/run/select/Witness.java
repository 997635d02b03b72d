package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Decides the checks that the shape of a DAG does not settle, in place of the model and its
 * assumptions. A log of {@code llc} is such a witness.
 */
public interface Witness {
  /**
   * Whether the check in a row passes on a value.
   *
   * @param model what tdlens makes of the check; empty for unread C++ and for the subtarget
   */
  boolean passes(int row, Step check, Edge value, Supplier<Optional<Boolean>> model);

  /** Whether a step rests on C++, on the subtarget, or on facts that a dump leaves out. */
  static boolean isAskedAbout(Step step) {
    if (step instanceof CheckStep.HasType test) {
      ValueType type = test.type().single();
      return type != null && type.isPointer();
    }
    return step instanceof CheckStep.Requirement
        || step instanceof CheckStep.Satisfies
        || step instanceof Step.TakeApart
        || step instanceof CheckStep.Foldable
        || step instanceof Step.MergeChains
        || step instanceof CheckStep.IsMasked
        || step instanceof CheckStep.AllOnes
        || step instanceof CheckStep.AllZeros;
  }
}
