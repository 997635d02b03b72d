package dev.tdlens.compiler.cpp.value;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.logic.Condition;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An integer of a C++ type, or a {@code bool}. Each bit is a condition, so the one value stands for
 * every immediate and every feature set at once. It is kept extended to 64 bits.
 */
public final class Int implements CppValue {
  public static final Int TRUE = of(1, 1, false);
  public static final Int FALSE = of(0, 1, false);

  private final int width;
  private final boolean signed;
  private final long value;
  private final Condition @Nullable [] bits;

  private Int(int width, boolean signed, long value, Condition @Nullable [] bits) {
    this.width = width;
    this.signed = signed;
    this.value = value;
    this.bits = bits;
  }

  /** An {@code int}. */
  public static Int of(int value) {
    return of(value, Integer.SIZE, true);
  }

  public static Int of(long value, int width, boolean signed) {
    int spare = Long.SIZE - width;
    return new Int(
        width, signed, signed ? (value << spare) >> spare : (value << spare) >>> spare, null);
  }

  /** Asks for the bits in order, from the least significant. */
  public static Int of(int width, boolean signed, IntFunction<Condition> bitAt) {
    Condition[] bits = new Condition[Long.SIZE];
    long value = 0;
    boolean constant = true;
    for (int i = 0; i < width; i++) {
      bits[i] = bitAt.apply(i);
      constant &= bits[i].isConstant();
      value |= bits[i].isTrue() ? 1L << i : 0;
    }
    Arrays.fill(bits, width, Long.SIZE, signed ? bits[width - 1] : Condition.FALSE);
    return constant ? of(value, width, signed) : new Int(width, signed, 0, bits);
  }

  public static Int bool(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Int bool(Condition condition) {
    return condition.isConstant() ? bool(condition.isTrue()) : of(1, false, bit -> condition);
  }

  /** A literal with the type that C++ gives it where {@code long} has 64 bits. */
  public static CppValue literal(String text) {
    int end = text.length();
    while ("uUlL".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    String suffix = text.substring(end);
    String digits = text.substring(0, end).replace("'", "");
    char mark = digits.length() > 1 && digits.charAt(0) == '0' ? digits.charAt(1) : ' ';
    int radix = "xX".indexOf(mark) >= 0 ? 16 : "bB".indexOf(mark) >= 0 ? 2 : mark == ' ' ? 10 : 8;
    long value;
    try {
      value =
          Long.parseUnsignedLong(radix == 16 || radix == 2 ? digits.substring(2) : digits, radix);
    } catch (NumberFormatException notAnInteger) {
      return UNKNOWN;
    }
    boolean unsigned = suffix.contains("u") || suffix.contains("U");
    if (suffix.length() == (unsigned ? 1 : 0) && value >>> Integer.SIZE == 0) {
      boolean fitsInt = value <= Integer.MAX_VALUE;
      if (fitsInt || unsigned || radix != 10) {
        return of(value, Integer.SIZE, fitsInt && !unsigned);
      }
    }
    return of(value, Long.SIZE, !unsigned && value >= 0);
  }

  public int width() {
    return width;
  }

  public boolean isSigned() {
    return signed;
  }

  public boolean isConstant() {
    return bits == null;
  }

  /** The value of a constant. */
  public long value() {
    return value;
  }

  public Condition bit(int place) {
    return bits != null ? bits[place] : Condition.of((value >>> place & 1) != 0);
  }

  /** The value after a cast to another integer type. */
  public Int as(int newWidth, boolean newSigned) {
    if (newWidth == width && newSigned == signed) {
      return this;
    }
    return bits == null ? of(value, newWidth, newSigned) : of(newWidth, newSigned, this::bit);
  }

  public Condition isNonZero() {
    if (bits == null) {
      return Condition.of(value != 0);
    }
    Condition any = Condition.FALSE;
    for (int i = 0; i < width; i++) {
      any = bits[i].or(any);
    }
    return any;
  }

  /** Whether the two are equal when both are extended to 64 bits. */
  public Condition isEqualTo(Int other) {
    if (bits == null && other.bits == null) {
      return Condition.of(value == other.value);
    }
    Condition all = Condition.TRUE;
    for (int i = 0; i < Long.SIZE; i++) {
      all = bit(i).xor(other.bit(i)).choose(Condition.FALSE, all);
    }
    return all;
  }

  /** Compares with another of the same type. */
  public Condition isLessThan(Int other) {
    if (bits == null && other.bits == null) {
      return Condition.of(
          signed ? value < other.value : Long.compareUnsigned(value, other.value) < 0);
    }
    Condition less = Condition.FALSE;
    for (int i = 0; i < width; i++) {
      Condition lessHere = signed && i == width - 1 ? bit(i) : other.bit(i);
      less = bit(i).xor(other.bit(i)).choose(lessHere, less);
    }
    return less;
  }

  Int constantLike(long constant) {
    return of(constant, width, signed);
  }

  Int complement() {
    return bits == null ? constantLike(~value) : of(width, signed, i -> bit(i).not());
  }

  Int negated() {
    return complement().plus(constantLike(1));
  }

  Int plus(Int other) {
    if (bits == null && other.bits == null) {
      return constantLike(value + other.value);
    }
    Condition[] sum = new Condition[width];
    Condition carry = Condition.FALSE;
    for (int i = 0; i < width; i++) {
      Condition differ = bit(i).xor(other.bit(i));
      sum[i] = differ.xor(carry);
      carry = differ.choose(carry, bit(i));
    }
    return of(width, signed, i -> sum[i]);
  }

  Int and(Int other) {
    return of(width, signed, i -> bit(i).and(other.bit(i)));
  }

  Int or(Int other) {
    return of(width, signed, i -> bit(i).or(other.bit(i)));
  }

  Int xor(Int other) {
    return of(width, signed, i -> bit(i).xor(other.bit(i)));
  }

  Int shiftedLeft(int amount) {
    return of(width, signed, i -> i < amount ? Condition.FALSE : bit(i - amount));
  }

  Int shiftedRight(int amount) {
    Condition fill = signed ? bit(width - 1) : Condition.FALSE;
    return of(width, signed, i -> i + amount < width ? bit(i + amount) : fill);
  }

  /** This value where the condition holds, and the other elsewhere. */
  Int where(Condition condition, Int otherwise) {
    return of(width, signed, i -> condition.choose(bit(i), otherwise.bit(i)));
  }

  @Override
  public @Nullable String spelling() {
    return bits == null ? Long.toString(value) : null;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Int that
        && value == that.value
        && width == that.width
        && signed == that.signed
        && Arrays.equals(bits, that.bits);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value) + Arrays.hashCode(bits);
  }
}
