package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run of a statement depended on, and what it did. */
public final class Memo {
  /** The slots of cells, each with the value that it held. */
  @SuppressWarnings("ArrayRecordComponent") // Walked on every keystroke, and never compared.
  record Accesses(int[] slots, @Nullable Object[] values) {}

  /** A generated name that the statement looked at. */
  record Sighting(Ticket ticket, int number) {}

  /** The defs of a class that the statement found made already. */
  record Membership(String className, List<Def> members) {}

  /**
   * All that must be as it was for the run to stand.
   *
   * @param keepsNumbers whether the run may stand with {@linkplain Spellings outdated} sightings
   * @param replayable false if the run depended on something else too
   */
  record Inputs(
      Accesses reads,
      List<Sighting> sightings,
      boolean keepsNumbers,
      List<Membership> memberships,
      boolean replayable) {}

  /**
   * All that a replay must do again.
   *
   * @param defs the new defs, in ID order
   * @param storage how many values the run stored
   */
  @SuppressWarnings("ArrayRecordComponent") // Copied on every keystroke, and never compared.
  record Effects(
      Accesses writes, Ticket[] tickets, int[] ticketSlots, DefList defs, long storage) {}

  /**
   * What the run tells its caller.
   *
   * @param members the defs that an enclosing {@code defset} collects
   * @param lostRecords whether the statement failed to declare all that it should have
   */
  public record Outcome(List<Def> members, List<Problem> problems, boolean lostRecords) {}

  final Inputs inputs;
  final Effects effects;
  private final Outcome outcome;

  Memo(Inputs inputs, Effects effects, Outcome outcome) {
    this.inputs = inputs;
    this.effects = effects;
    this.outcome = outcome;
  }

  /**
   * One memo for some that were made one after another. There is none if any has a problem to tell,
   * or depends on more than cells and numbers. It offers nothing to a {@code defset}.
   */
  public static Optional<Memo> joining(List<Memo> memos) {
    BitSet accessed = new BitSet();
    Gatherer reads = new Gatherer();
    Gatherer writes = new Gatherer();
    List<Sighting> sightings = new ArrayList<>();
    List<Ticket> tickets = new ArrayList<>();
    DefList defs = new DefList(memos.size());
    long storage = 0;
    for (Memo memo : memos) {
      if (!memo.inputs.replayable
          || !memo.inputs.memberships.isEmpty()
          || !memo.outcome.problems.isEmpty()
          || memo.outcome.lostRecords) {
        return Optional.empty();
      }
      Accesses read = memo.inputs.reads;
      for (int i = 0; i < read.slots.length; i++) {
        if (!accessed.get(read.slots[i])) {
          accessed.set(read.slots[i]);
          reads.add(read, i);
        }
      }
      for (int i = 0; i < memo.effects.writes.slots.length; i++) {
        writes.add(memo.effects.writes, i);
      }
      sightings.addAll(memo.inputs.sightings);
      Collections.addAll(tickets, memo.effects.tickets);
      defs.addAll(memo.effects.defs);
      storage += memo.effects.storage;
    }
    return Optional.of(
        new Memo(
            new Inputs(reads.finish(), sightings, false, List.of(), true),
            new Effects(
                writes.finish(),
                tickets.toArray(new Ticket[0]),
                Cell.slotsOf(tickets),
                defs,
                storage),
            new Outcome(List.of(), List.of(), false)));
  }

  private static final class Gatherer {
    private int[] slots = new int[16];
    private final List<@Nullable Object> values = new ArrayList<>();

    void add(Accesses from, int index) {
      if (values.size() == slots.length) {
        slots = Arrays.copyOf(slots, 2 * slots.length);
      }
      slots[values.size()] = from.slots[index];
      values.add(from.values[index]);
    }

    Accesses finish() {
      return new Accesses(Arrays.copyOf(slots, values.size()), values.toArray());
    }
  }

  /** The slots of the cells that the run wrote. */
  public IntStream writtenSlots() {
    return Arrays.stream(effects.writes.slots);
  }

  public Stream<Def> defs() {
    return IntStream.range(0, effects.defs.size()).mapToObj(effects.defs::get);
  }

  public Outcome outcome() {
    return outcome;
  }
}
