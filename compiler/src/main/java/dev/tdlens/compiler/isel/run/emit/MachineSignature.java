package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction's machine operands, with compound operands taken apart.
 *
 * @param defs how many leading operands the instruction's node does not carry
 */
record MachineSignature(List<Slot> slots, int defs) {
  /** One machine operand; its class is that of the hardware mode. */
  record Slot(String name, OperandType type, @Nullable RegisterClass registerClass) {}

  static MachineSignature of(Instruction instruction, Target target, int mode) {
    List<Slot> slots = new ArrayList<>();
    int defs = 0;
    for (int i = 0; i < instruction.operands().size(); i++) {
      Instruction.Operand operand = instruction.operands().get(i);
      List<OperandType> parts =
          operand.type().parts().stream().map(OperandType.Part::type).toList();
      for (OperandType type : parts.isEmpty() ? List.of(operand.type()) : parts) {
        slots.add(new Slot(operand.name(), type, target.registerClassOf(type, mode)));
      }
      defs = i < instruction.resultCount() ? slots.size() : defs;
    }
    return new MachineSignature(slots, defs);
  }

  /** The operands of a node that become machine operands. */
  static List<Edge> valuesOf(Node node) {
    return node.operands().stream()
        .filter(operand -> !operand.isChain() && !operand.isGlue())
        .toList();
  }

  @Nullable RegisterClass classAt(int position) {
    return position < slots.size() ? slots.get(position).registerClass() : null;
  }
}
