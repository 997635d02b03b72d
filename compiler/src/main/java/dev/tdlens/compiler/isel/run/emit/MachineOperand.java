package dev.tdlens.compiler.isel.run.emit;

import java.util.EnumSet;
import java.util.Set;

/**
 * An operand of a machine instruction.
 *
 * @param text a register ({@code %0}, {@code $r1}) or a literal, as MIR spells it
 * @param subRegister the sub-register index, or empty for the whole register
 * @param tiedTo the def that must get the same register, or {@link #UNTIED}
 */
public record MachineOperand(String text, String subRegister, Set<Flag> flags, int tiedTo) {
  static final int UNTIED = -1;

  /** What MIR says of an operand. */
  public enum Flag {
    VIRTUAL,
    PHYSICAL,
    DEF,
    IMPLICIT,
    UNDEF,
    DEAD
  }

  static MachineOperand of(String text, Flag... flags) {
    return new MachineOperand(text, "", Set.of(flags), UNTIED);
  }

  public boolean is(Flag flag) {
    return flags.contains(flag);
  }

  boolean isRegister() {
    return is(Flag.VIRTUAL) || is(Flag.PHYSICAL);
  }

  /** Whether the register's value matters here. Writing only part of a register keeps the rest. */
  boolean isRead() {
    return isRegister() && !is(Flag.UNDEF) && (!is(Flag.DEF) || !subRegister.isEmpty());
  }

  MachineOperand with(Flag flag) {
    Set<Flag> more = EnumSet.of(flag);
    more.addAll(flags);
    return new MachineOperand(text, subRegister, more, tiedTo);
  }

  MachineOperand renamed(String register) {
    return new MachineOperand(register, subRegister, flags, tiedTo);
  }

  MachineOperand part(String index) {
    return new MachineOperand(text, index, flags, tiedTo);
  }

  MachineOperand tied(int def) {
    return new MachineOperand(text, subRegister, flags, def);
  }
}
