package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.eval.memo.Memo.Accesses;
import dev.tdlens.compiler.eval.memo.Memo.Sighting;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the global names and defs that the statements so far have made, and notes what the running
 * statement reads and writes of them. That note becomes its {@link Memo}, by which the next
 * revision, the pass over the text after an edit, can tell that the statement need not run again.
 *
 * <p>Only a statement's first access to a cell is noted, and a write counts as an access. The reads
 * of a memo therefore describe the state before the statement, and can be checked before any of its
 * effects are applied.
 */
public final class Journal {
  /** Lists the defs of a class that the statements so far have made. */
  public interface Members {
    List<Def> earlierMembers(String className);
  }

  private record Birth(Def def, long tick) {}

  private static final int SPARE_DEFS = 1024;
  private static final Ticket[] NO_TICKETS = {};

  private final CellStates cells;
  private final List<Ticket> tickets = new ArrayList<>();
  private final Spellings spellings = new Spellings();
  private boolean strict;
  private boolean keptNumbers;
  private DefList defs;
  private long storage;

  private int run;
  private int firstTicket;
  private long storageBefore;
  private final List<Cell<?>> readCells = new ArrayList<>();
  private final List<@Nullable Object> readValues = new ArrayList<>();
  private final List<Cell<?>> written = new ArrayList<>();
  private final List<Sighting> sightings = new ArrayList<>();
  private final List<Memo.Membership> memberships = new ArrayList<>();
  private boolean replayable;
  private final List<Birth> births = new ArrayList<>();

  public Journal() {
    this(new CellStates(), new DefList(0));
  }

  private Journal(CellStates cells, DefList defs) {
    this.cells = cells;
    this.defs = defs;
  }

  /** A journal that can replay the memos of this one's revisions, and leaves this one alone. */
  public Journal fork() {
    return new Journal(cells.fork(), defs);
  }

  /**
   * Empties every cell and starts the numbering again.
   *
   * @param strictly whether no statement may keep {@linkplain Spellings outdated numbers}
   */
  public void startRevision(boolean strictly) {
    strict = strictly;
    keptNumbers = false;
    spellings.clear();
    cells.startRevision();
    tickets.clear();
    defs = new DefList(defs.size() + SPARE_DEFS);
    storage = 0;
  }

  /** Whether a revision may stand. If not, it must be made again, strictly. */
  public boolean isFaithful() {
    return !keptNumbers || spellings.areFaithfulTo(this::peekNumber);
  }

  /** The defs of the statements that have ended, in ID order. Each revision has its own list. */
  public DefList defs() {
    return defs;
  }

  /** The defs of the running statement. */
  public List<Def> newDefs() {
    return births.stream().map(Birth::def).toList();
  }

  /** A cell's value, without depending on it. */
  @SuppressWarnings("unchecked") // Only write() and the replay of its effects store values.
  public <T> @Nullable T peek(Cell<T> cell) {
    return (T) cells.get(cell.slot);
  }

  /** A ticket's number, without depending on it. */
  public int peekNumber(Ticket ticket) {
    return cells.numberOf(ticket);
  }

  /** A new, empty cell. It is kept for as long as the memo of the running statement is. */
  public <T> Cell<T> newCell() {
    Cell<T> cell = new Cell<>(cells.take());
    read(cell);
    return cell;
  }

  public <T> @Nullable T read(Cell<T> cell) {
    T value = peek(cell);
    if (cells.isFirstRead(cell.slot, run)) {
      readCells.add(cell);
      readValues.add(value);
    }
    return value;
  }

  public <T> void write(Cell<T> cell, T value) {
    read(cell);
    written.add(cell);
    cells.set(cell.slot, value);
  }

  /** Visits the values that the running statement has written. */
  public void forEachWritten(Consumer<Object> action) {
    written.forEach(cell -> action.accept(Objects.requireNonNull(peek(cell))));
  }

  /** Takes the next anonymous number. */
  public Ticket issue() {
    Ticket ticket = new Ticket(cells.take());
    cells.number(ticket.slot, tickets.size());
    tickets.add(ticket);
    return ticket;
  }

  /** A ticket's number, on which the statement now depends. */
  public int numberOf(Ticket ticket) {
    if (sightings.isEmpty() || sightings.get(sightings.size() - 1).ticket() != ticket) {
      sightings.add(new Sighting(ticket, peekNumber(ticket)));
    }
    return peekNumber(ticket);
  }

  /** The anonymous def that bears a number. */
  public @Nullable Def bearerOf(int number) {
    Def bearer = number < tickets.size() ? read(tickets.get(number)) : null;
    if (bearer == null) {
      neverReplay();
    } else {
      numberOf(tickets.get(number));
    }
    return bearer;
  }

  /** Notes that the running statement depends on which defs of a class came before it. */
  public void dependOnMembers(String className, List<Def> earlier) {
    memberships.add(new Memo.Membership(className, List.copyOf(earlier)));
  }

  /** Notes that the running statement depends on something that no memo can hold. */
  public void neverReplay() {
    replayable = false;
  }

  /** Adds a def; ticks order the defs of one statement. */
  public void publish(Def def, long tick) {
    Limit.RECORDS.check(defs.size() + births.size() + 1L);
    births.add(new Birth(def, tick));
  }

  /** Counts values against the limit on storage. */
  public void store(long count) {
    storage += count;
    Limit.STORAGE.check(storage);
  }

  /** Starts to record a statement. */
  public void begin() {
    run++;
    firstTicket = tickets.size();
    storageBefore = storage;
    readCells.clear();
    readValues.clear();
    written.clear();
    sightings.clear();
    memberships.clear();
    replayable = true;
    births.clear();
  }

  /** Takes back the effects of the running statement, and keeps its reads. */
  public void undo() {
    for (int i = 0; i < readCells.size(); i++) {
      cells.set(readCells.get(i).slot, readValues.get(i));
    }
    written.clear();
    births.clear();
    tickets.subList(firstTicket, tickets.size()).clear();
    storage = storageBefore;
  }

  /** Ends the running statement. */
  public Memo end(Memo.Outcome outcome) {
    births.sort((a, b) -> Long.compare(a.tick(), b.tick()));
    DefList born = new DefList(births.size());
    births.forEach(birth -> born.add(birth.def()));
    defs.addAll(born);
    spellings.add(sightings);
    @Nullable Object[] writtenValues = new Object[written.size()];
    for (int i = 0; i < writtenValues.length; i++) {
      writtenValues[i] = peek(written.get(i));
    }
    Accesses reads = new Accesses(Cell.slotsOf(readCells), readValues.toArray());
    Accesses writes = new Accesses(Cell.slotsOf(written), writtenValues);
    List<Ticket> issued = tickets.subList(firstTicket, tickets.size());
    return new Memo(
        new Memo.Inputs(
            reads,
            List.copyOf(sightings),
            !sightings.isEmpty() && Spellings.mayBeKeptBy(newDefs()),
            List.copyOf(memberships),
            replayable),
        new Memo.Effects(
            writes,
            issued.toArray(NO_TICKETS),
            Cell.slotsOf(issued),
            born,
            storage - storageBefore),
        outcome);
  }

  /** Applies a memo's effects if the statement would do the same again, and says if it did. */
  public boolean replay(Memo memo, Members members) {
    Memo.Effects effects = memo.effects;
    int number = tickets.size();
    for (int slot : effects.ticketSlots()) {
      cells.number(slot, number++);
    }
    if (!holds(memo.inputs, members)
        || !Limit.RECORDS.allows(defs.size() + (long) effects.defs().size())
        || !Limit.STORAGE.allows(storage + effects.storage())) {
      return false;
    }
    int[] slots = effects.writes().slots();
    for (int i = 0; i < slots.length; i++) {
      cells.set(slots[i], effects.writes().values()[i]);
    }
    if (effects.tickets().length > 0) {
      tickets.addAll(Arrays.asList(effects.tickets()));
    }
    defs.addAll(effects.defs());
    spellings.add(memo.inputs.sightings());
    storage += effects.storage();
    return true;
  }

  private boolean holds(Memo.Inputs inputs, Members members) {
    int[] slots = inputs.reads().slots();
    @Nullable Object[] values = inputs.reads().values();
    for (int i = 0; i < slots.length; i++) {
      if (cells.get(slots[i]) != values[i]) {
        return false;
      }
    }
    for (Sighting sighting : inputs.sightings()) {
      if (peekNumber(sighting.ticket()) != sighting.number()) {
        if (strict || !inputs.keepsNumbers()) {
          return false;
        }
        keptNumbers = true;
      }
    }
    for (Memo.Membership seen : inputs.memberships()) {
      if (!members.earlierMembers(seen.className()).equals(seen.members())) {
        return false;
      }
    }
    return inputs.replayable();
  }

  /**
   * Frees the cells that none of the memos of a finished revision mentions, if enough may have
   * gathered, and tells whether it did.
   */
  public boolean sweep(Stream<Memo> live) {
    if (!cells.isSweepDue()) {
      return false;
    }
    BitSet needed = new BitSet();
    live.forEach(
        memo -> {
          Arrays.stream(memo.inputs.reads().slots()).forEach(needed::set);
          Arrays.stream(memo.effects.ticketSlots()).forEach(needed::set);
        });
    cells.keepOnly(needed);
    return true;
  }

  boolean isKept(Cell<?> cell) {
    return cells.isTaken(cell.slot);
  }
}
