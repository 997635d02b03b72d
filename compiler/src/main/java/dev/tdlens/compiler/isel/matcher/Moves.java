package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the steps for a node's operands to those for the node, moving the cursor as LLVM's {@code
 * ContractNodes} leaves it: simple checks are made from the parent, and a move up and down again is
 * one move sideways.
 */
final class Moves {

  private final boolean eagerSiblings;

  Moves(LlvmRelease release) {
    eagerSiblings = release.has(MatcherTrait.EAGER_SIBLING_MOVES);
  }

  /** Appends the steps that were written for the cursor standing on one operand. */
  void appendOperand(List<Step> out, int operand, List<Step> body) {
    List<Step> lifted = new ArrayList<>();
    for (Step step : body) {
      Step onOperand = onOperand(step, operand);
      if (onOperand == null) {
        break;
      }
      lifted.add(onOperand);
    }
    int fromParent = lifted.size();
    int last = out.size() - 1;
    if (out.get(last) == Step.Move.TO_PARENT && movesSideways(body, fromParent)) {
      out.set(last, new Step.Move(Step.Direction.SIBLING, operand));
      appendAndReturn(out, body);
      return;
    }
    out.addAll(lifted);
    if (fromParent < body.size()) {
      out.add(new Step.Move(Step.Direction.CHILD, operand));
      appendAndReturn(out, body.subList(fromParent, body.size()));
    }
  }

  private static void appendAndReturn(List<Step> out, List<Step> body) {
    out.addAll(opcodeFirst(body));
    out.add(Step.Move.TO_PARENT);
  }

  /** Tests a node's opcode before recording it, so that the test can be shared. */
  static List<Step> opcodeFirst(List<Step> body) {
    if (body.size() < 2
        || !(body.get(0) instanceof Step.Save)
        || !(body.get(1) instanceof CheckStep.HasOpcode)) {
      return body;
    }
    List<Step> swapped = new ArrayList<>(body);
    Collections.swap(swapped, 0, 1);
    return swapped;
  }

  private boolean movesSideways(List<Step> body, int fromParent) {
    if (fromParent < body.size()) {
      return eagerSiblings
          || fromParent == 0
          || (fromParent == 1 && body.get(0) instanceof Step.Save);
    }
    return eagerSiblings && body.size() > 1 && !isStepAndType(body);
  }

  private static boolean isStepAndType(List<Step> body) {
    return body.size() == 2
        && !(body.get(0) instanceof CheckStep.IsCondition)
        && body.get(1) instanceof CheckStep.HasType;
  }

  /** The step as it is done on an operand of the current node; null if no opcode does that. */
  private static @Nullable Step onOperand(Step step, int operand) {
    if (step instanceof Step.Save save && operand < 8) {
      return new Step.Save(operand, save.label(), save.counted(), save.fills());
    } else if (step instanceof CheckStep.HasType test && operand < 8 && test.result() == 0) {
      return new CheckStep.HasType(operand, 0, test.type());
    } else if (step instanceof CheckStep.IsInteger test && operand < 5) {
      return new CheckStep.IsInteger(operand, test.value(), test.intrinsic());
    } else if (step instanceof CheckStep.Same test && operand < 4) {
      return new CheckStep.Same(operand, test.slot());
    }
    return step instanceof CheckStep.IsCondition test && operand == 2
        ? new CheckStep.IsCondition(operand, test.code())
        : null;
  }
}
