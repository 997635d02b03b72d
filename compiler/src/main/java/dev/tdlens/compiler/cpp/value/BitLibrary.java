package dev.tdlens.compiler.cpp.value;

import dev.tdlens.compiler.logic.Condition;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The integer helpers of LLVM's support library, such as {@code isShiftedInt}. */
final class BitLibrary {
  private BitLibrary() {}

  /**
   * A function of one integer; null if it is not known.
   *
   * @param sizes the constants that come with it, as template arguments or as ordinary ones
   */
  static @Nullable CppValue apply(String name, Int x, List<Integer> sizes) {
    if (sizes.isEmpty()) {
      return plain(name, x);
    }
    int size = sizes.get(0);
    int shift = sizes.size() > 1 ? sizes.get(1) : 0;
    if (size < 1 || shift < 0 || size + shift > Long.SIZE) {
      return null;
    }
    return switch (name) {
      case "isInt", "isIntN", "isShiftedInt" -> Int.bool(fits(x, size, shift, true));
      case "isUInt", "isUIntN", "isShiftedUInt" -> Int.bool(fits(x, size, shift, false));
      case "SignExtend64" -> x.as(size, true).as(Long.SIZE, true);
      case "SignExtend32" -> x.as(size, true).as(Integer.SIZE, true);
      default -> null;
    };
  }

  private static @Nullable CppValue plain(String name, Int given) {
    Int x = given.as(name.endsWith("_32") ? 32 : name.endsWith("_64") ? 64 : given.width(), false);
    return switch (name) {
      case "isPowerOf2_32", "isPowerOf2_64", "has_single_bit" -> Int.bool(isPowerOfTwo(x));
      case "isMask_32", "isMask_64" -> Int.bool(isMask(x));
      case "isShiftedMask_32", "isShiftedMask_64" -> Int.bool(isShiftedMask(x));
      case "Log2_32", "Log2_64" -> highestBit(x, place -> Int.of(place)).as(32, false);
      case "Lo_32" -> given.as(32, false);
      case "Hi_32" -> given.as(64, false).shiftedRight(32).as(32, false);
      case "abs" -> {
        Int value = Arithmetic.promoted(given);
        yield value.negated().where(value.isLessThan(value.constantLike(0)), value);
      }
      default -> count(name, x);
    };
  }

  /** The counts that functions and {@code APInt} share. */
  static @Nullable Int count(String name, Int x) {
    return switch (name) {
      case "popcount", "countPopulation" -> population(x);
      case "countr_zero", "countTrailingZeros" -> trailingZeros(x);
      case "countr_one", "countTrailingOnes" -> trailingZeros(x.complement());
      case "countl_zero", "countLeadingZeros" -> leadingZeros(x);
      case "countl_one", "countLeadingOnes" -> leadingZeros(x.complement());
      case "bit_width", "getActiveBits" -> highestBit(x, place -> Int.of(place + 1));
      case "logBase2" -> highestBit(x, place -> Int.of(place));
      default -> null;
    };
  }

  /** Whether it is a field of some bits, followed by some zeros. */
  static Condition fits(Int x, int size, int shift, boolean signed) {
    Condition aligned = shift == 0 ? Condition.TRUE : x.as(shift, false).isNonZero().not();
    return x.as(size + shift, signed).isEqualTo(x).and(aligned);
  }

  static Condition isPowerOfTwo(Int x) {
    return x.isNonZero().and(x.and(x.plus(x.constantLike(-1))).isNonZero().not());
  }

  static Condition isMask(Int x) {
    return x.isNonZero().and(x.and(x.plus(x.constantLike(1))).isNonZero().not());
  }

  static Condition isShiftedMask(Int x) {
    Int runStarts = x.and(x.shiftedLeft(1).complement());
    return isPowerOfTwo(runStarts);
  }

  private static Int leadingZeros(Int x) {
    return highestBit(x, place -> Int.of(x.width() - 1 - place));
  }

  /** A function of the place of the highest one, which is -1 in a zero. */
  private static Int highestBit(Int x, IntFunction<Int> ofPlace) {
    Int result = ofPlace.apply(-1);
    for (int place = 0; place < x.width(); place++) {
      result = ofPlace.apply(place).where(x.bit(place), result);
    }
    return result;
  }

  private static Int trailingZeros(Int x) {
    Int count = Int.of(0, Byte.SIZE, false);
    Condition allZero = Condition.TRUE;
    for (int place = 0; place < x.width(); place++) {
      allZero = x.bit(place).not().and(allZero);
      count = count.constantLike(place + 1L).where(allZero, count);
    }
    return count.as(Integer.SIZE, true);
  }

  /** Element n is n plus the ones so far, so a bit only chooses and nothing is ever added. */
  private static Int population(Int x) {
    Int[] counts = new Int[x.width() + 1];
    Arrays.setAll(counts, n -> Int.of(n, Byte.SIZE, false));
    for (int place = 0; place < x.width(); place++) {
      for (int n = 0; n < x.width() - place; n++) {
        counts[n] = counts[n + 1].where(x.bit(place), counts[n]);
      }
    }
    return counts[0].as(Integer.SIZE, true);
  }
}
