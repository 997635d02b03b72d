package dev.tdlens.compiler.isel.matcher;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Sorts so that ties fall as they do with GNU's {@code std::sort}. LLVM ranks some things with that
 * function, and the order of ties then shows in the table's offsets.
 */
final class UnstableSort<T> {
  /** Runs up to this length are left to a stable pass at the end. */
  private static final int SHORT_RUN = 16;

  private final List<T> items;
  private final Comparator<T> order;

  private UnstableSort(List<T> items, Comparator<T> order) {
    this.items = items;
    this.order = order;
  }

  static <T> void sort(List<T> items, Comparator<T> order) {
    new UnstableSort<>(items, order).split(0, items.size());
    items.sort(order);
  }

  /** Quicksort's partitioning, around the median of the second, middle and last items. */
  private void split(int from, int to) {
    if (to - from <= SHORT_RUN) {
      return;
    }
    Collections.swap(items, from, median(from + 1, (from + to) / 2, to - 1));
    int left = from;
    int right = to;
    while (true) {
      do {
        left++;
      } while (precedes(left, from));
      do {
        right--;
      } while (precedes(from, right));
      if (left >= right) {
        break;
      }
      Collections.swap(items, left, right);
    }
    split(from, left);
    split(left, to);
  }

  private int median(int a, int b, int c) {
    boolean rising = precedes(a, b);
    int low = rising ? a : b;
    int high = rising ? b : a;
    if (precedes(high, c)) {
      return high;
    }
    return precedes(low, c) ? c : low;
  }

  private boolean precedes(int first, int second) {
    return order.compare(items.get(first), items.get(second)) < 0;
  }
}
