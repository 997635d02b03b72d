package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;

/** Holds new values to the limits on their size. */
public final class Sizes {
  private Sizes() {}

  /**
   * Parts may be shared, so a few steps can describe a tree that nobody could walk. Unfinished
   * values are exempt: their sharing is kept, and their branches may never be taken.
   */
  public static <T extends Value> T checked(T value) {
    if (value.pending == 0) {
      Limit.VALUE_SIZE.check(value.weight);
    }
    if (value instanceof DagValue dag) {
      Limit.DAG_DEPTH.check(dag.depth());
    } else if (value instanceof ListValue list) {
      Limit.LIST_LENGTH.check(list.size());
    }
    return value;
  }

  /** Makes room for a list that an operator is about to build. */
  public static Value[] newList(long length, Context context) {
    Limit.LIST_LENGTH.check(length);
    context.world.spend(length);
    context.world.store(length);
    return new Value[(int) length];
  }

  /** Makes room for a string that an operator is about to build. */
  public static void newString(long length, Context context) {
    Limit.STRING_LENGTH.check(length);
    context.world.spend(length / Long.BYTES);
    context.world.store(length / Integer.BYTES);
  }
}
