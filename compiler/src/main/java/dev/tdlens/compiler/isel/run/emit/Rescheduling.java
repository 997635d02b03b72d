package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.isel.run.emit.MachineInstruction.Trait;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import java.util.List;

/**
 * Whether a two-address instruction and the last reader of its tied source may change places, so
 * that the source dies at the instruction. Every latency is taken to be one cycle.
 */
final class Rescheduling {
  /** LLVM looks no further than this many instructions. */
  private static final int REACH = 11;

  private final MachineBlock block;
  private final int at;
  private final int kill;
  private final String register;

  Rescheduling(MachineBlock block, int at, String register) {
    this.block = block;
    this.at = at;
    this.kill = block.killOf(register);
    this.register = register;
  }

  int kill() {
    return kill;
  }

  /** Whether the instruction may move to just below the kill. */
  boolean canSink() {
    return isWorthTrying() && canCross(at, at + 1, kill + 1);
  }

  /** Whether the kill may move to just above the instruction. */
  boolean canHoistKill() {
    return isWorthTrying() && canCross(kill, at, kill);
  }

  private boolean isWorthTrying() {
    if (kill <= at || kill - at > REACH) {
      return false;
    }
    MachineInstruction killer = block.instructions().get(kill);
    return !killer.isCopy()
        && !killer.opcode().equals(MachineInstruction.SUBREG_TO_REG)
        && !killer.any(use -> use.text().equals(register) && use.tiedTo() != MachineOperand.UNTIED)
        && block.instructions().subList(at + 1, kill).stream().noneMatch(i -> i.reads(register));
  }

  private boolean canCross(int moved, int from, int to) {
    MachineInstruction mover = block.instructions().get(moved);
    List<MachineInstruction> crossed = block.instructions().subList(from, to);
    return !mover.is(Trait.BARRIER)
        && !mover.is(Trait.ACCESSES_MEMORY)
        && crossed.stream()
            .noneMatch(
                other -> other.is(Trait.BARRIER) || mover.any(o -> clashes(o, other, moved)));
  }

  private boolean clashes(MachineOperand operand, MachineInstruction other, int moved) {
    String name = operand.text();
    if (operand.is(Flag.DEF)) {
      boolean otherIsLive = other.any(o -> o.text().equals(name) && !o.is(Flag.DEAD));
      return otherIsLive || (moved == kill && !operand.is(Flag.DEAD) && other.writes(name));
    }
    if (!operand.isRead() || name.equals(register)) {
      return false;
    }
    int last = block.killOf(name);
    boolean movesAnotherKill =
        last == moved || (last >= 0 && block.instructions().get(last).equals(other));
    return other.writes(name) || (other.reads(name) && movesAnotherKill);
  }
}
