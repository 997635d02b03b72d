package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Straight-line machine code.
 *
 * @param classes the name of each virtual register's class, where it has one
 * @param liveIn the virtual registers that hold a value at the start
 * @param liveOut the virtual registers that are read after the end
 */
public record MachineBlock(
    List<MachineInstruction> instructions,
    Map<String, String> classes,
    Set<String> liveIn,
    Set<String> liveOut) {

  MachineBlock withInstructions(List<MachineInstruction> others) {
    return new MachineBlock(others, classes, liveIn, liveOut);
  }

  /** The place of a register's last reader; -1 if it has none, or outlives the block. */
  int killOf(String register) {
    int at = liveOut.contains(register) ? -1 : instructions.size() - 1;
    while (at >= 0 && !instructions.get(at).reads(register)) {
      at--;
    }
    return at;
  }

  /** The instructions, as MIR spells them. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (int at = 0; at < instructions.size(); at++) {
      lines.add(line(at));
    }
    return lines;
  }

  String line(int at) {
    MachineInstruction instruction = instructions.get(at);
    List<String> defs = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    for (MachineOperand operand : instruction.operands()) {
      boolean leads = operand.is(Flag.DEF) && !operand.is(Flag.IMPLICIT) && rest.isEmpty();
      (leads ? defs : rest).add(marks(operand, at) + spelling(operand));
    }
    String results = defs.isEmpty() ? "" : String.join(", ", defs) + " = ";
    return (results + instruction.opcode() + " " + String.join(", ", rest)).strip();
  }

  private String marks(MachineOperand operand, int at) {
    boolean killed =
        operand.is(Flag.VIRTUAL)
            && operand.isRead()
            && !instructions.get(at).writes(operand.text())
            && killOf(operand.text()) == at;
    return (operand.is(Flag.IMPLICIT) ? (operand.is(Flag.DEF) ? "implicit-def " : "implicit ") : "")
        + (operand.is(Flag.DEAD) ? "dead " : "")
        + (operand.is(Flag.UNDEF) ? "undef " : "")
        + (killed ? "killed " : "");
  }

  private String spelling(MachineOperand operand) {
    String registerClass = operand.is(Flag.DEF) ? classes.get(operand.text()) : null;
    return operand.text()
        + (operand.subRegister().isEmpty() ? "" : "." + operand.subRegister())
        + (registerClass == null ? "" : ":" + registerClass);
  }
}
