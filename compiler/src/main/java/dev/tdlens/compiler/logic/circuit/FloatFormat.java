package dev.tdlens.compiler.logic.circuit;

/** The binary formats of IEEE 754 that fit in 64 bits. */
public enum FloatFormat {
  HALF(5, 10),
  SINGLE(8, 23),
  DOUBLE(11, 52);

  final int exponentBits;
  final int fractionBits;

  FloatFormat(int exponentBits, int fractionBits) {
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
  }

  public static FloatFormat ofWidth(int width) {
    return width == Long.SIZE ? DOUBLE : width == Integer.SIZE ? SINGLE : HALF;
  }

  public double decode(long bits) {
    return switch (this) {
      case DOUBLE -> Double.longBitsToDouble(bits);
      case SINGLE -> Float.intBitsToFloat((int) bits);
      case HALF -> (bits >> 15 == 0 ? 1 : -1) * halfMagnitude((int) bits & 0x7fff);
    };
  }

  private static double halfMagnitude(int bits) {
    if (bits >= 0x7c00) {
      return bits == 0x7c00 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    int exponent = Math.max(1, bits >> 10);
    return Math.scalb((double) (bits - ((exponent - 1) << 10)), exponent - 25);
  }

  /** Rounds to the nearest value, and a tie to the even one. */
  public long encode(double value) {
    return switch (this) {
      case DOUBLE -> Double.doubleToLongBits(value);
      case SINGLE -> Integer.toUnsignedLong(Float.floatToIntBits((float) value));
      case HALF -> (Double.doubleToLongBits(value) < 0 ? 0x8000 : 0) | halfBits(Math.abs(value));
    };
  }

  private static long halfBits(double magnitude) {
    if (!Double.isFinite(magnitude)) {
      return Double.isNaN(magnitude) ? 0x7e00 : 0x7c00;
    }
    int exponent = Math.max(-14, Math.getExponent(magnitude));
    long steps = (long) Math.rint(Math.scalb(magnitude, 10 - exponent));
    return Math.min(0x7c00, ((exponent + 14L) << 10) + steps);
  }

  /** Rounds an integer, once. */
  long encodeInteger(long value, boolean signed) {
    boolean halved = !signed && value < 0;
    long fitting = halved ? value >>> 1 | (value & 1) : value;
    double rounded = this == SINGLE ? (double) (float) fitting : (double) fitting;
    return encode(halved ? 2 * rounded : rounded);
  }

  long fusedMultiplyAdd(long a, long b, long c) {
    return encode(
        this == SINGLE
            ? Math.fma((float) decode(a), (float) decode(b), (float) decode(c))
            : Math.fma(decode(a), decode(b), decode(c)));
  }
}
