package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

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
    int next = 0;
    for (int i = instruction.resultCount();
        i < instruction.operands().size() && next < node.childCount();
        i++) {
      Instruction.Operand operand = instruction.operands().get(i);
      OperandType type = operand.type();
      if (instruction.takesDefault(i, true)) {
        continue;
      }
      for (int filled = 0; filled < type.width() && next < node.childCount(); next++) {
        PatternNode value = node.child(next);
        OperandType.Part part = type.parts().isEmpty() ? null : type.parts().get(filled);
        OperandType slot = part == null ? type : part.type();
        if (slot.registerClass() == null) {
          String name = part == null ? operand.name() : Objects.requireNonNullElse(part.name(), "");
          passings.add(new Passing(value, instruction, slot.def(), name));
        }
        filled += Math.max(1, value.machineOperandCount());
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
