package dev.tdlens.compiler.eval.memo;

/**
 * One place that statements communicate through, such as a global name. It is empty at the start of
 * each revision. Its value is held by the {@link Journal}, so forks can share the cell itself.
 */
public class Cell<T> {
  /** The index of the cell's state in a journal. */
  final int slot;

  Cell(int slot) {
    this.slot = slot;
  }
}
