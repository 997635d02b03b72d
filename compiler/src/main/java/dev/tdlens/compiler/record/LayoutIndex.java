package dev.tdlens.compiler.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds the members of a class among some defs, asking each layout once and no def at all. */
final class LayoutIndex {
  private final int[] ids;
  private final List<Layout> layouts = new ArrayList<>();

  /** For each of {@link #ids}, its index in {@link #layouts}. */
  private final int[] kinds;

  LayoutIndex(DefList defs, int[] ids) {
    this.ids = ids;
    kinds = new int[ids.length];
    IdentityHashMap<Layout, Integer> indices = new IdentityHashMap<>();
    for (int i = 0; i < ids.length; i++) {
      Layout layout = defs.layoutAt(ids[i]);
      boolean asBefore = i > 0 && defs.layoutAt(ids[i - 1]) == layout;
      kinds[i] = asBefore ? kinds[i - 1] : indexOf(layout, indices);
    }
  }

  private int indexOf(Layout layout, IdentityHashMap<Layout, Integer> indices) {
    Integer index = indices.get(layout);
    if (index == null) {
      index = layouts.size();
      indices.put(layout, index);
      layouts.add(layout);
    }
    return index;
  }

  /** The IDs of the members, in the order given. */
  int[] membersOf(String className) {
    boolean[] derives = new boolean[layouts.size()];
    for (int i = 0; i < derives.length; i++) {
      derives[i] = layouts.get(i).isA(className);
    }
    int[] found = new int[ids.length];
    int count = 0;
    for (int i = 0; i < ids.length; i++) {
      if (derives[kinds[i]]) {
        found[count++] = ids[i];
      }
    }
    return Arrays.copyOf(found, count);
  }
}
