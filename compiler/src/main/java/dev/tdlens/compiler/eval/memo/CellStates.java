package dev.tdlens.compiler.eval.memo;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Deals out the slots of cells, and holds what is in them during one journal's revisions. */
final class CellStates {
  /** Slots are swept when so many of them are taken for each one that is new. */
  private static final int SLOTS_PER_NEW = 3;

  private static final int SPARE = 1024;

  private BitSet taken = new BitSet();
  private int next;
  private int takenSinceSweep;
  private boolean everSwept;

  private int revision;
  private @Nullable Object[] values = {};
  private int[] writtenIn = {};

  /** For each slot, the last run of a statement that noted it among its reads. */
  private int[] readBy = {};

  /** For the slot of a ticket, its number. */
  private int[] numbers = {};

  /** Knows the same slots, and takes no room for their values before its first revision. */
  CellStates fork() {
    CellStates fork = new CellStates();
    fork.taken = (BitSet) taken.clone();
    fork.everSwept = everSwept;
    return fork;
  }

  /** Empties every cell. */
  void startRevision() {
    revision++;
    if (values.length < taken.length()) {
      resize(taken.length() + SPARE);
    }
  }

  /** The slot for a new, empty cell. */
  int take() {
    next = taken.nextClearBit(next);
    taken.set(next);
    takenSinceSweep++;
    if (next >= values.length) {
      resize(next + next / 2 + SPARE);
    }
    return next;
  }

  private void resize(int size) {
    values = Arrays.copyOf(values, size);
    writtenIn = Arrays.copyOf(writtenIn, size);
    readBy = Arrays.copyOf(readBy, size);
    numbers = Arrays.copyOf(numbers, size);
  }

  @Nullable Object get(int slot) {
    return writtenIn[slot] == revision ? values[slot] : null;
  }

  void set(int slot, @Nullable Object value) {
    if (values[slot] != value) {
      // Storing the same reference again would still give the collector a card to scan.
      values[slot] = value;
    }
    writtenIn[slot] = revision;
  }

  /** Notes that a run of a statement reads a slot, and tells whether that is news. */
  boolean isFirstRead(int slot, int run) {
    boolean first = readBy[slot] != run;
    readBy[slot] = run;
    return first;
  }

  int numberOf(Ticket ticket) {
    return numbers[ticket.slot];
  }

  void number(int ticketSlot, int number) {
    numbers[ticketSlot] = number;
  }

  /** Called once after each revision. The first leaves next to no unused slots. */
  boolean isSweepDue() {
    boolean due = everSwept && takenSinceSweep > taken.length() / SLOTS_PER_NEW;
    takenSinceSweep = due || !everSwept ? 0 : takenSinceSweep;
    everSwept = true;
    return due;
  }

  /** Frees all slots but these. */
  void keepOnly(BitSet needed) {
    taken.andNot(needed);
    taken.stream().forEach(slot -> values[slot] = null);
    taken = needed;
    next = 0;
  }

  boolean isTaken(int slot) {
    return taken.get(slot);
  }
}
