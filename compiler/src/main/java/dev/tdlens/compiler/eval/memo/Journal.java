package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.eval.memo.Memo.Accesses;
import dev.tdlens.compiler.eval.memo.Memo.Sighting;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.DefList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of the current revision, and the recorder of the statement that is running.
 *
 * <p>Only a statement's first access to a cell is noted, and a write counts as an access. The reads
 * of a memo therefore describe the state before the statement, and can be checked before any of its
 * effects are applied.
 */
public final class Journal {
  private record Birth(Def def, long tick) {}

  private static final int SPARE_DEFS = 1024;

  private int revision;
  private final List<Ticket> tickets = new ArrayList<>();
  private DefList defs = new DefList(0);
  private long storage;

  private int run;
  private int firstTicket;
  private long storageBefore;
  private final List<Cell<?>> readCells = new ArrayList<>();
  private final List<@Nullable Object> readValues = new ArrayList<>();
  private final List<Cell<?>> written = new ArrayList<>();
  private final List<Sighting> sightings = new ArrayList<>();
  private final List<BooleanSupplier> guards = new ArrayList<>();
  private final List<Birth> births = new ArrayList<>();

  /** Empties every cell and starts the numbering again. */
  public void startRevision() {
    revision++;
    tickets.clear();
    defs = new DefList(defs.size() + SPARE_DEFS);
    storage = 0;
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
    return cell.writtenIn == revision ? (T) cell.value : null;
  }

  /** A ticket's number, without depending on it. */
  public int peekNumber(Ticket ticket) {
    return ticket.number;
  }

  public <T> @Nullable T read(Cell<T> cell) {
    T value = peek(cell);
    if (cell.readBy != run) {
      cell.readBy = run;
      readCells.add(cell);
      readValues.add(value);
    }
    return value;
  }

  public <T> void write(Cell<T> cell, T value) {
    read(cell);
    written.add(cell);
    set(cell, value);
  }

  private void set(Cell<?> cell, @Nullable Object value) {
    if (cell.value != value) {
      // Storing the same reference again would still give the collector a card to scan.
      cell.value = value;
    }
    cell.writtenIn = revision;
  }

  /** Takes the next anonymous number. */
  public Ticket issue() {
    Ticket ticket = new Ticket();
    ticket.number = tickets.size();
    tickets.add(ticket);
    return ticket;
  }

  /** A ticket's number, on which the statement now depends. */
  public int numberOf(Ticket ticket) {
    if (sightings.isEmpty() || sightings.get(sightings.size() - 1).ticket() != ticket) {
      sightings.add(new Sighting(ticket, ticket.number));
    }
    return ticket.number;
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

  /** Adds a dependency that no cell expresses; it is tested in the state before the statement. */
  public void guard(BooleanSupplier stillHolds) {
    guards.add(stillHolds);
  }

  public void neverReplay() {
    guard(() -> false);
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
    guards.clear();
    births.clear();
  }

  /** Takes back the effects of the running statement, and keeps its reads. */
  public void undo() {
    for (int i = 0; i < readCells.size(); i++) {
      set(readCells.get(i), readValues.get(i));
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
    @Nullable Object[] writtenValues = new Object[written.size()];
    for (int i = 0; i < writtenValues.length; i++) {
      writtenValues[i] = written.get(i).value;
    }
    Accesses reads = new Accesses(readCells.toArray(new Cell<?>[0]), readValues.toArray());
    Accesses writes = new Accesses(written.toArray(new Cell<?>[0]), writtenValues);
    Ticket[] issued = tickets.subList(firstTicket, tickets.size()).toArray(new Ticket[0]);
    return new Memo(
        new Memo.Inputs(reads, List.copyOf(sightings), List.copyOf(guards)),
        new Memo.Effects(writes, issued, born, storage - storageBefore),
        outcome);
  }

  /** Applies a memo's effects if the statement would do the same again, and says if it did. */
  public boolean replay(Memo memo) {
    Memo.Effects effects = memo.effects;
    int number = tickets.size();
    for (Ticket ticket : effects.tickets()) {
      ticket.number = number++;
    }
    if (!holds(memo.inputs)
        || !Limit.RECORDS.allows(defs.size() + (long) effects.defs().size())
        || !Limit.STORAGE.allows(storage + effects.storage())) {
      return false;
    }
    Cell<?>[] cells = effects.writes().cells();
    for (int i = 0; i < cells.length; i++) {
      set(cells[i], effects.writes().values()[i]);
    }
    Collections.addAll(tickets, effects.tickets());
    defs.addAll(effects.defs());
    storage += effects.storage();
    return true;
  }

  private boolean holds(Memo.Inputs inputs) {
    Cell<?>[] cells = inputs.reads().cells();
    @Nullable Object[] values = inputs.reads().values();
    for (int i = 0; i < cells.length; i++) {
      if (peek(cells[i]) != values[i]) {
        return false;
      }
    }
    for (Sighting sighting : inputs.sightings()) {
      if (sighting.ticket().number != sighting.number()) {
        return false;
      }
    }
    for (BooleanSupplier guard : inputs.guards()) {
      if (!guard.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  /** Notes that a memo is kept, so that {@link #isNeeded} holds for its cells in this revision. */
  public void keep(Memo memo) {
    for (Cell<?> cell : memo.inputs.reads().cells()) {
      cell.neededIn = revision;
    }
  }

  public boolean isNeeded(Cell<?> cell) {
    return cell.neededIn == revision;
  }
}
