package dev.tdlens.compiler.check.expansion;

import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import java.util.List;
import java.util.stream.Collectors;

/** An operand of an instruction, or a part of one, for which a dag has one argument. */
record Slot(String name, OperandType type) {
  static Slot of(Instruction.Operand operand) {
    return new Slot(operand.name(), operand.type());
  }

  /** Whether an argument is one particular register. */
  static boolean isFixed(Value argument) {
    return argument instanceof Def def
        && (def.isA("Register") || def.isA("RegisterByHwMode") || def.isNamed("zero_reg"));
  }

  /** The message for a dag that has too few or too many arguments. */
  static String miscount(Instruction instruction, List<Slot> slots, DagValue dag) {
    String listed =
        slots.stream()
            .map(slot -> slot.type.def().label() + ":$" + slot.name)
            .collect(Collectors.joining(", ", " (", ")"));
    return "'%s' takes %s here%s, but gets %d."
        .formatted(
            instruction.def().label(),
            Phrases.count(slots.size(), "argument"),
            slots.isEmpty() ? "" : listed,
            dag.size());
  }
}
