package dev.tdlens.compiler.record;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Some defs of an evaluation, held as IDs so that making and comparing the list touches no def. */
final class DefSubset extends AbstractList<Def> implements RandomAccess {
  private final DefList defs;

  /** In ascending order, and never changed. */
  final int[] ids;

  DefSubset(DefList defs, int[] ids) {
    this.defs = defs;
    this.ids = ids;
  }

  @Override
  public Def get(int index) {
    return defs.get(ids[index]);
  }

  @Override
  public int size() {
    return ids.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof DefSubset that)) {
      return super.equals(other);
    }
    boolean same = size() == that.size();
    for (int i = 0; same && i < ids.length; i++) {
      same = get(i) == that.get(i);
    }
    return same;
  }

  @Override
  @SuppressWarnings("RedundantOverride") // It agrees with equals, which only takes a shortcut.
  public int hashCode() {
    return super.hashCode();
  }
}
