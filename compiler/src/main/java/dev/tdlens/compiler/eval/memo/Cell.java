package dev.tdlens.compiler.eval.memo;

import java.util.List;

/**
 * One place that statements communicate through, such as a global name. It is empty at the start of
 * each revision. Its value is held by the {@link Journal}, so forks can share the cell itself.
 */
public class Cell<T> {
  private static final int[] NO_SLOTS = {};

  /** The index of the cell's state in a journal. */
  final int slot;

  Cell(int slot) {
    this.slot = slot;
  }

  static int[] slotsOf(List<? extends Cell<?>> cells) {
    int[] slots = cells.isEmpty() ? NO_SLOTS : new int[cells.size()];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = cells.get(i).slot;
    }
    return slots;
  }
}
