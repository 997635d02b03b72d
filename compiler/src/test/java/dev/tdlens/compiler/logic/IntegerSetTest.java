package dev.tdlens.compiler.logic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class IntegerSetTest {
  private static final List<Long> EDGES =
      List.of(Long.MIN_VALUE, -9L, -8L, -1L, 0L, 1L, 7L, 8L, Long.MAX_VALUE);
  private final IntegerSet all = new IntegerSet(new Logic(), Condition.TRUE);

  @Test
  void aRangeHoldsWhatLiesBetweenItsEnds() {
    for (long least : EDGES) {
      for (long greatest : EDGES) {
        IntegerSet range = all.between(least, greatest);
        for (long value : EDGES) {
          assertThat(range.contains(value))
              .as("%d in %d..%d", value, least, greatest)
              .isEqualTo(least <= value && value <= greatest ? Verdict.YES : Verdict.NO);
        }
      }
    }
  }
}
