package dev.tdlens.compiler.logic;

import org.jspecify.annotations.Nullable;

/** The conditions that test one atom first, each once. Any thread may use it. */
final class NodeTable {
  private final Proposition atom;
  private @Nullable Condition[] slots = new Condition[4];
  private int size;

  NodeTable(Proposition atom) {
    this.atom = atom;
  }

  /** The condition that is the first where the atom holds, and the second elsewhere. */
  synchronized Condition node(Condition high, Condition low) {
    if (high == low) {
      return high;
    }
    int at = slotOf(high, low);
    Condition node = slots[at];
    if (node == null) {
      node = new Condition(atom, high, low, atom.logic.count());
      slots[at] = node;
      if (++size * 2 > slots.length) {
        grow();
      }
    }
    return node;
  }

  private int slotOf(Condition high, Condition low) {
    int mask = slots.length - 1;
    int at = Condition.mix(high, low, low) & mask;
    for (Condition there = slots[at];
        there != null && (there.high != high || there.low != low);
        there = slots[at]) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private void grow() {
    @Nullable Condition[] old = slots;
    slots = new Condition[old.length * 4];
    for (Condition node : old) {
      if (node != null) {
        slots[slotOf(node.high, node.low)] = node;
      }
    }
  }
}
