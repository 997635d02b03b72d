package dev.tdlens.compiler.cpp.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.logic.Logic;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Operators on an unknown integer, once it is given a value, agree with Java's. */
class ArithmeticTest {
  private final Int unknown = Int.of(Integer.SIZE, true, new Logic()::bit);

  @Property(tries = 60, seed = "1")
  void binaryOperators(@ForAll int x, @ForAll int y, @ForAll @IntRange(max = 30) int shift) {
    check("+", x, y, Integer::sum);
    check("-", x, y, (a, b) -> a - b);
    check("^", x, y, (a, b) -> a ^ b);
    check("<", x, y, (a, b) -> a < b ? 1 : 0);
    check(">=", x, y, (a, b) -> a >= b ? 1 : 0);
    check("<<", x, shift, (a, b) -> a << b);
    check(">>", x, shift, (a, b) -> a >> b);
    check("*", x, 1 << shift, (a, b) -> a * b);
    check("/", x, 1 << shift, (a, b) -> a / b);
    check("%", x, 1 << shift, (a, b) -> a % b);
  }

  @Property(tries = 15, seed = "2")
  void counts(@ForAll int x) {
    assertThat(count("popcount", x)).isEqualTo(Integer.bitCount(x));
    assertThat(count("countr_zero", x)).isEqualTo(Integer.numberOfTrailingZeros(x));
    assertThat(count("countl_one", x)).isEqualTo(Integer.numberOfLeadingZeros(~x));
  }

  private long count(String name, int x) {
    return at(Objects.requireNonNull(BitLibrary.count(name, unknown)), x);
  }

  private void check(String operator, int x, int y, IntBinaryOperator expected) {
    long wanted = expected.applyAsInt(x, y);
    assertThat(at((Int) Arithmetic.binary(operator, unknown, Int.of(y)), x))
        .as(operator)
        .isEqualTo(wanted);
    assertThat(((Int) Arithmetic.binary(operator, Int.of(x), Int.of(y))).value())
        .as(operator)
        .isEqualTo(wanted);
  }

  private static long at(Int function, long x) {
    long value = 0;
    for (int place = 0; place < Long.SIZE; place++) {
      value |= function.bit(place).holds(bit -> (x >> bit.bit() & 1) != 0) ? 1L << place : 0;
    }
    return value;
  }
}
