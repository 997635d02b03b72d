package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.PatternTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;

/** Types an instruction in a result, and pairs its children with its operands. */
final class InstructionTyping {
  private InstructionTyping() {}

  static void apply(DraftNode node, Instruction instruction, Inference inference) {
    Narrowing narrowing = inference.narrowing;
    int results = Math.min(instruction.outputCount(), instruction.resultCount());
    for (int i = 0; i < Math.min(results, node.types.length); i++) {
      narrowing.require(node, i, instruction.operands().get(i).type().types(), node, i);
    }
    TypeSet implicit = instruction.implicitResult();
    if (implicit != null && results < node.types.length) {
      narrowing.require(node, results, implicit, node, Cause.OWN_TYPE);
    }
    if (instruction.def().isNamed("INSERT_SUBREG") && node.children.length > 0 && results > 0) {
      narrowing.unify(node, 0, inference.operand(node, 0), 0, node, 0);
    } else if (instruction.def().isNamed("REG_SEQUENCE")) {
      checkSequence(node, inference.work);
    } else if (instruction.def().isNamed("SUBREG_TO_REG")) {
      checkWidening(node, inference.work);
    }
    applyOperands(node, instruction, inference);
  }

  private static void applyOperands(DraftNode node, Instruction instruction, Inference inference) {
    OperandPairing pairing = node.pairWith(instruction);
    while (pairing.next()) {
      if (pairing.hasChild()) {
        TypeSet wanted = pairing.filled().types();
        int at = pairing.child();
        DraftNode child = wanted.isUnknown() ? node.children[at] : inference.operand(node, at);
        if (child.types.length > 0) {
          inference.narrowing.require(child, 0, wanted, node, pairing.index());
        }
      } else if (!pairing.takesDefault()) {
        String problem = "has nothing for $" + pairing.operand().name();
        throw wrongCount(instruction, problem, node.span, inference.work);
      }
    }
    int next = pairing.child();
    if (next < node.children.length && !instruction.isVariadic()) {
      String problem = "has no place for " + node.children[next];
      throw wrongCount(instruction, problem, node.children[next].span, inference.work);
    }
  }

  private static Rejection wrongCount(
      Instruction instruction, String problem, Span place, Compilation work) {
    List<String> operands = new ArrayList<>();
    for (int i = instruction.resultCount(); i < instruction.operands().size(); i++) {
      Instruction.Operand operand = instruction.operands().get(i);
      int width = operand.type().width();
      operands.add(
          "$"
              + operand.name()
              + (width > 1 ? " (" + width + " parts)" : "")
              + (operand.type().hasDefault() ? " (has a default)" : ""));
    }
    String takes = operands.isEmpty() ? "no operands" : String.join(", ", operands);
    String message = "'%s' %s. It takes %s.".formatted(instruction.name(), problem, takes);
    return new Rejection(
        work.error("wrong-operand-count", message, place)
            .withRelated("the instruction", instruction.def().span()));
  }

  /** Rejects the form of {@code SUBREG_TO_REG} that belongs to other releases. */
  private static void checkWidening(DraftNode node, Compilation work) {
    LlvmRelease release = work.target.release();
    if (release.has(PatternTrait.TWO_OPERAND_SUBREG_TO_REG) && node.children.length == 3) {
      String message =
          "In "
              + release
              + ", SUBREG_TO_REG takes only a value and an index. Remove the first operand, which older releases wanted.";
      throw new Rejection(
          Repairs.withoutFirstOperand(
              work.error("wrong-operand-count", message, node.children[0].span), node));
    }
  }

  private static void checkSequence(DraftNode node, Compilation work) {
    String shape = "REG_SEQUENCE takes a register class, then pairs of a value and a SubRegIndex.";
    if (node.children.length < 3 || node.children.length % 2 == 0) {
      throw work.reject("wrong-operand-count", shape, node.span);
    }
    for (int i = 0; i < node.children.length; i += 2) {
      if (!node.children[i].is(i == 0 ? Atom.Kind.REGISTER_CLASS : Atom.Kind.SUB_REGISTER_INDEX)) {
        throw work.reject("bad-pattern", shape, node.children[i].span);
      }
    }
  }
}
