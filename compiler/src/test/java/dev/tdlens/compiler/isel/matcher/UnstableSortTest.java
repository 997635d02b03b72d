package dev.tdlens.compiler.isel.matcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnstableSortTest {
  /** The expected order is what GCC 12's {@code std::sort} gives. */
  @Test
  void tiesFallAsInGnuSort() {
    List<Integer> items = new ArrayList<>(IntStream.range(0, 40).boxed().toList());

    UnstableSort.sort(items, Comparator.comparing(item -> item * 7 % 5));

    assertThat(items)
        .containsExactly(
            10, 20, 25, 15, 30, 35, 5, 0, 33, 8, 28, 13, 3, 38, 23, 18, 31, 1, 36, 26, 21, 6, 16,
            11, 39, 19, 4, 34, 9, 29, 14, 24, 12, 27, 32, 7, 17, 37, 2, 22);
  }
}
