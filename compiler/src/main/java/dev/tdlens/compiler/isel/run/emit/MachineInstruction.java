package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import dev.tdlens.compiler.machine.Instruction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One machine instruction, its defs first. */
public record MachineInstruction(String opcode, Set<Trait> traits, List<MachineOperand> operands) {
  /** What the two-address pass needs to know. */
  public enum Trait {
    COMMUTABLE,
    ACCESSES_MEMORY,
    /** Nothing may be moved across it. */
    BARRIER
  }

  static final String COPY = "COPY";
  static final String IMPLICIT_DEF = "IMPLICIT_DEF";
  static final String INSERT_SUBREG = "INSERT_SUBREG";
  static final String REG_SEQUENCE = "REG_SEQUENCE";
  static final String SUBREG_TO_REG = "SUBREG_TO_REG";

  /** What precedes the name of a sub-register index that is an operand. */
  static final String INDEX_PREFIX = "%subreg.";

  static MachineInstruction of(
      String opcode,
      Instruction instruction,
      InstructionFlags flags,
      List<MachineOperand> operands) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (instruction.is("isCommutable")) {
      traits.add(Trait.COMMUTABLE);
    }
    if (flags.mayLoad() || flags.mayStore()) {
      traits.add(Trait.ACCESSES_MEMORY);
    }
    if (flags.hasSideEffects()
        || instruction.is("isCall")
        || instruction.is("isBranch")
        || instruction.is("isTerminator")) {
      traits.add(Trait.BARRIER);
    }
    return new MachineInstruction(opcode, traits, List.copyOf(operands));
  }

  static MachineInstruction copy(MachineOperand to, MachineOperand from) {
    return new MachineInstruction(
        COPY, Set.of(), List.of(to.with(Flag.DEF), from.tied(MachineOperand.UNTIED)));
  }

  public boolean isCopy() {
    return opcode.equals(COPY);
  }

  MachineOperand operand(int index) {
    return operands.get(index);
  }

  MachineInstruction with(int index, MachineOperand operand) {
    List<MachineOperand> changed = new ArrayList<>(operands);
    changed.set(index, operand);
    return new MachineInstruction(opcode, traits, List.copyOf(changed));
  }

  boolean any(Predicate<MachineOperand> test) {
    return operands.stream().anyMatch(test);
  }

  boolean reads(String register) {
    return any(operand -> operand.isRead() && operand.text().equals(register));
  }

  boolean writes(String register) {
    return any(operand -> operand.is(Flag.DEF) && operand.text().equals(register));
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }
}
