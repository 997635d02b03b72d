package dev.tdlens.compiler.isel.run.emit;

import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.IMPLICIT_DEF;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.INDEX_PREFIX;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.INSERT_SUBREG;
import static dev.tdlens.compiler.isel.run.emit.MachineInstruction.REG_SEQUENCE;
import static dev.tdlens.compiler.isel.run.emit.MachineOperand.UNTIED;

import dev.tdlens.compiler.isel.run.emit.MachineInstruction.Trait;
import dev.tdlens.compiler.isel.run.emit.MachineOperand.Flag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Takes machine code out of SSA form: each tied source ends up in the register of its result, and
 * {@code INSERT_SUBREG} and {@code REG_SEQUENCE} become copies to sub-registers.
 */
public final class TwoAddress {
  /** The code after the pass, and each decision that led to it. */
  public record Result(MachineBlock block, List<String> changes) {}

  private final List<MachineInstruction> code;
  private final MachineBlock block;
  private final List<String> changes = new ArrayList<>();

  private TwoAddress(MachineBlock before) {
    code = new ArrayList<>(before.instructions());
    block = before.withInstructions(code);
  }

  public static Result run(MachineBlock before) {
    TwoAddress pass = new TwoAddress(before);
    pass.markUndefined();
    int at = 0;
    while (at < pass.code.size()) {
      at = pass.visit(at);
    }
    return new Result(before.withInstructions(List.copyOf(pass.code)), List.copyOf(pass.changes));
  }

  /** An IMPLICIT_DEF gives no value, so its readers are marked and it goes. */
  private void markUndefined() {
    for (MachineInstruction source : List.copyOf(code)) {
      if (source.opcode().equals(IMPLICIT_DEF) && !source.operands().isEmpty()) {
        String register = source.operand(0).text();
        if (block.killOf(register) >= 0) {
          code.remove(source);
          code.replaceAll(reader -> withUndefined(reader, register));
          changes.add(register + " is an IMPLICIT_DEF, so its readers take it as undef.");
        }
      }
    }
  }

  private static MachineInstruction withUndefined(MachineInstruction reader, String register) {
    MachineInstruction marked = reader;
    for (int i = 0; i < reader.operands().size(); i++) {
      if (reader.operand(i).text().equals(register)) {
        marked = marked.with(i, reader.operand(i).with(Flag.UNDEF));
      }
    }
    return marked;
  }

  /** Rewrites one instruction and returns the next place to visit. */
  private int visit(int start) {
    if (code.get(start).opcode().equals(REG_SEQUENCE)) {
      return splitSequence(start);
    }
    List<Integer> tied = new ArrayList<>();
    for (int i = 0; i < code.get(start).operands().size(); i++) {
      MachineOperand operand = code.get(start).operand(i);
      if (operand.tiedTo() != UNTIED && operand.is(Flag.VIRTUAL)) {
        tied.add(i);
      }
    }
    if (tied.size() == 1
        && code.get(start).operand(tied.get(0)).isRead()
        && !commute(start, tied.get(0))
        && reschedule(start, tied.get(0))) {
      return start;
    }
    int at = start;
    for (int source : tied) {
      at = tie(at, source);
    }
    if (code.get(at).opcode().equals(INSERT_SUBREG)) {
      lowerInsert(at);
    }
    return at + 1;
  }

  /** The first two sources are the ones that commute, unless the backend's C++ says otherwise. */
  private boolean commute(int at, int source) {
    MachineInstruction instruction = code.get(at);
    int first = (int) instruction.operands().stream().takeWhile(o -> o.is(Flag.DEF)).count();
    int other = source == first ? first + 1 : first;
    if (!instruction.is(Trait.COMMUTABLE)
        || source > first + 1
        || other >= instruction.operands().size()
        || !instruction.operand(other).is(Flag.VIRTUAL)) {
      return false;
    }
    MachineOperand tied = instruction.operand(source);
    MachineOperand free = instruction.operand(other);
    if (block.killOf(free.text()) != at) {
      return false;
    }
    boolean livesOn = block.killOf(tied.text()) != at;
    if (!livesOn && !hasShorterLife(free.text(), tied.text(), at)) {
      return false;
    }
    code.set(at, instruction.with(source, free.tied(tied.tiedTo())).with(other, tied.tied(UNTIED)));
    changes.add(
        "%s is commuted: %s dies here, and %s %s."
            .formatted(
                instruction.opcode(),
                free.text(),
                tied.text(),
                livesOn ? "is needed later" : "has been live for longer"));
    return true;
  }

  private boolean hasShorterLife(String free, String tied, int at) {
    return !isReadSinceWritten(free, at)
        && (isReadSinceWritten(tied, at) || lastWrite(free, at) > lastWrite(tied, at));
  }

  /**
   * Only the first read counts, as in LLVM's {@code noUseAfterLastDef}. So the result of a
   * two-address instruction, which that instruction reads, never counts as read since.
   */
  private boolean isReadSinceWritten(String register, int before) {
    int first = 0;
    while (first < before && !code.get(first).reads(register)) {
      first++;
    }
    return first < before && first > lastWrite(register, before);
  }

  private int lastWrite(String register, int before) {
    int at = before - 1;
    while (at >= 0 && !code.get(at).writes(register)) {
      at--;
    }
    return at;
  }

  /** After a move the instruction is visited again, which is when it gets its copy. */
  private boolean reschedule(int at, int source) {
    String register = code.get(at).operand(source).text();
    Rescheduling moves = new Rescheduling(block, at, register);
    boolean sinks = moves.canSink();
    if (!sinks && !moves.canHoistKill()) {
      return false;
    }
    String mover = code.get(at).opcode();
    String killer = code.get(moves.kill()).opcode();
    changes.add(
        sinks
            ? "%s moves below %s, the last reader of %s, so that %s dies at it. It still needs its copy."
                .formatted(mover, killer, register, register)
            : "%s, the last reader of %s, moves above %s, so that %s dies there."
                .formatted(killer, register, mover, register));
    Collections.rotate(code.subList(at, moves.kill() + 1), sinks ? -1 : 1);
    return true;
  }

  /** Gives a tied source its result's register, and returns the instruction's new place. */
  private int tie(int at, int source) {
    MachineInstruction instruction = code.get(at);
    MachineOperand from = instruction.operand(source);
    MachineOperand to = instruction.operand(from.tiedTo());
    if (from.text().equals(to.text())) {
      return at;
    }
    MachineInstruction rewritten = instruction;
    for (int i = 0; i < instruction.operands().size(); i++) {
      MachineOperand use = instruction.operand(i);
      boolean sameValue = use.text().equals(from.text()) && use.tiedTo() == UNTIED && use.isRead();
      if (i == source || (sameValue && !use.is(Flag.DEF))) {
        rewritten = rewritten.with(i, use.renamed(to.text()));
      }
    }
    code.set(at, rewritten);
    if (from.is(Flag.UNDEF)) {
      changes.add("The tied source of " + instruction.opcode() + " is undef, so it needs no copy.");
      return at;
    }
    code.add(at, MachineInstruction.copy(to, from));
    changes.add(
        "%s overwrites its tied source, so %s is first copied to %s."
            .formatted(instruction.opcode(), from.text(), to.text()));
    return at + 1;
  }

  private void lowerInsert(int at) {
    MachineInstruction insert = code.get(at);
    if (insert.operands().size() == 4) {
      MachineOperand part = partOf(insert, 3, insert.operand(1).is(Flag.UNDEF));
      code.set(at, MachineInstruction.copy(part, insert.operand(2)));
      changes.add(
          "INSERT_SUBREG becomes a copy to " + part.text() + "." + part.subRegister() + ".");
    }
  }

  private int splitSequence(int at) {
    MachineInstruction sequence = code.remove(at);
    List<MachineInstruction> copies = new ArrayList<>();
    for (int i = 1; i + 1 < sequence.operands().size(); i += 2) {
      if (!sequence.operand(i).is(Flag.UNDEF)) {
        copies.add(
            MachineInstruction.copy(
                partOf(sequence, i + 1, copies.isEmpty()), sequence.operand(i)));
      }
    }
    if (copies.isEmpty()) {
      copies.add(new MachineInstruction(IMPLICIT_DEF, Set.of(), List.of(sequence.operand(0))));
    }
    code.addAll(at, copies);
    changes.add(
        "REG_SEQUENCE becomes one copy for each defined part of "
            + sequence.operand(0).text()
            + ".");
    return at + copies.size();
  }

  /** The part of the result that an index operand names; undef says that the rest is not read. */
  private static MachineOperand partOf(MachineInstruction whole, int index, boolean restUndefined) {
    MachineOperand part =
        whole.operand(0).part(whole.operand(index).text().replace(INDEX_PREFIX, ""));
    return restUndefined ? part.with(Flag.UNDEF) : part;
  }
}
