package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandPairing;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;

/**
 * A node of a result, and the machine operand that receives it, which is no register.
 *
 * @param operand the def of the operand, or of the part of a compound one
 * @param name the operand's name; empty for a part that has none
 */
record Passing(PatternNode value, Instruction instruction, Def operand, String name) {
  /** Pairs the children of an instruction's node with its operands. */
  static List<Passing> of(PatternNode node) {
    Instruction instruction = Trees.instructionOf(node);
    List<Passing> passings = new ArrayList<>(0);
    OperandPairing pairing = node.pairWith(instruction);
    while (pairing.next()) {
      if (pairing.hasChild() && pairing.firstPart().registerClass() == null) {
        PatternNode value = node.child(pairing.child());
        passings.add(
            new Passing(value, instruction, pairing.firstPart().def(), pairing.firstPartName()));
      }
    }
    return passings;
  }

  /** Whether the operand is a fragment, which then says what fits. */
  boolean toFragment() {
    return operand.isA("PatFrags");
  }

  /**
   * The width of the field that takes the value as it is; 0 if the operand has rules of its own.
   */
  int fieldWidth() {
    return instruction.def().find(name) instanceof BitsValue field
            && operand.isA("Operand")
            && operand.string("EncoderMethod").isEmpty()
            && !(operand.find("ParserMatchClass") instanceof Def parser
                && !parser.isNamed("ImmAsmOperand"))
        ? field.width()
        : 0;
  }
}
