package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Joins the steps for a node's operands to those for the node, moving the cursor as LLVM's {@code
 * ContractNodes} leaves it: simple checks are made from the parent, and a move up and down again is
 * one move sideways.
 */
final class Moves {
  private static final Step TO_PARENT = Step.of(Op.MOVE_PARENT);

  private final boolean eagerSiblings;

  Moves(LlvmRelease release) {
    eagerSiblings = release.has(MatcherTrait.EAGER_SIBLING_MOVES);
  }

  /** Appends the steps that were written for the cursor standing on one operand. */
  void appendOperand(List<Step> out, int operand, List<Step> body) {
    int fromParent = 0;
    while (fromParent < body.size() && worksFromParent(body.get(fromParent), operand)) {
      fromParent++;
    }
    int last = out.size() - 1;
    if (out.get(last).op() == Op.MOVE_PARENT && movesSideways(body, fromParent)) {
      out.set(last, Step.of(Op.MOVE_SIBLING, operand));
      appendAndReturn(out, body);
      return;
    }
    for (int i = 0; i < fromParent; i++) {
      out.add(body.get(i).onChild(operand));
    }
    if (fromParent < body.size()) {
      out.add(Step.of(Op.MOVE_CHILD, operand));
      appendAndReturn(out, body.subList(fromParent, body.size()));
    }
  }

  private static void appendAndReturn(List<Step> out, List<Step> body) {
    out.addAll(opcodeFirst(body));
    out.add(TO_PARENT);
  }

  /** Tests a node's opcode before recording it, so that the test can be shared. */
  static List<Step> opcodeFirst(List<Step> body) {
    if (body.size() < 2 || body.get(0).op() != Op.RECORD || body.get(1).op() != Op.CHECK_OPCODE) {
      return body;
    }
    List<Step> swapped = new ArrayList<>(body);
    Collections.swap(swapped, 0, 1);
    return swapped;
  }

  private boolean movesSideways(List<Step> body, int fromParent) {
    if (fromParent < body.size()) {
      return eagerSiblings || fromParent == 0 || (fromParent == 1 && body.get(0).op() == Op.RECORD);
    }
    return eagerSiblings && body.size() > 1 && !isStepAndType(body);
  }

  private static boolean isStepAndType(List<Step> body) {
    return body.size() == 2
        && body.get(0).op() != Op.CHECK_CONDITION
        && body.get(1).op() == Op.CHECK_TYPE;
  }

  /** Whether an opcode exists that does the step on this operand of the current node. */
  private static boolean worksFromParent(Step step, int operand) {
    return switch (step.op()) {
      case RECORD -> operand < 8;
      case CHECK_TYPE -> operand < 8 && step.index() == 0;
      case CHECK_INTEGER -> operand < 5;
      case CHECK_SAME -> operand < 4;
      case CHECK_CONDITION -> operand == 2;
      default -> false;
    };
  }
}
