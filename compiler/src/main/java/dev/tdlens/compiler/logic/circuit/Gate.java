package dev.tdlens.compiler.logic.circuit;

/**
 * The operations of a circuit. Each is total, and does what its namesake in SMT-LIB does. A truth
 * value is one bit, and a floating-point number is its bits.
 */
public enum Gate {
  CONSTANT(""),
  INPUT(""),
  /** A function of which only the name is known: equal operands give equal values. */
  UNKNOWN(""),
  /** A {@link dev.tdlens.compiler.logic.BitFunction}. */
  FUNCTION(""),
  ADD("bvadd"),
  SUB("bvsub"),
  MUL("bvmul"),
  /** The upper half of the unsigned product. */
  MUL_HIGH(""),
  UDIV("bvudiv"),
  UREM("bvurem"),
  SDIV("bvsdiv"),
  SREM("bvsrem"),
  AND("bvand"),
  OR("bvor"),
  XOR("bvxor"),
  SHL("bvshl"),
  LSHR("bvlshr"),
  ASHR("bvashr"),
  EQUAL("="),
  BELOW("bvult"),
  LESS("bvslt"),
  CHOOSE(""),
  /** Cuts off, or adds zeros. */
  RESIZE("zero_extend"),
  SIGN_EXTEND("sign_extend"),
  FADD("fp.add RNE"),
  FMUL("fp.mul RNE"),
  FDIV("fp.div RNE"),
  FMA("fp.fma RNE"),
  FSQRT("fp.sqrt RNE"),
  FLOOR("fp.roundToIntegral RTN"),
  CEILING("fp.roundToIntegral RTP"),
  NEAREST("fp.roundToIntegral RNE"),
  FLESS("fp.lt"),
  FEQUAL("fp.eq"),
  FRESIZE("to_fp"),
  FROM_SIGNED("to_fp"),
  FROM_UNSIGNED("to_fp_unsigned"),
  /** Rounds towards zero. It means nothing for a number that does not fit. */
  TO_SIGNED("fp.to_sbv"),
  TO_UNSIGNED("fp.to_ubv");

  final String smt;

  Gate(String smt) {
    this.smt = smt;
  }

  boolean commutes() {
    return switch (this) {
      case ADD, MUL, MUL_HIGH, AND, OR, XOR, EQUAL, FADD, FMUL, FEQUAL -> true;
      default -> false;
    };
  }

  /** The value, perhaps with stray upper bits, for operands of which the first has a width. */
  long apply(int width, int from, long a, long b, long c) {
    return switch (this) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case MUL_HIGH -> upperProduct(a << -width, b);
      case UDIV -> b == 0 ? -1 : Long.divideUnsigned(a, b);
      case UREM -> b == 0 ? a : Long.remainderUnsigned(a, b);
      case SDIV -> b != 0 ? signed(a, from) / signed(b, from) : signed(a, from) < 0 ? 1 : -1;
      case SREM -> b == 0 ? a : signed(a, from) % signed(b, from);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHL -> b < 0 || b >= width ? 0 : a << b;
      case LSHR -> b < 0 || b >= width ? 0 : a >>> b;
      case ASHR -> signed(a, from) >> (b < 0 || b >= width ? Long.SIZE - 1 : b);
      case EQUAL -> a == b ? 1 : 0;
      case BELOW -> Long.compareUnsigned(a, b) < 0 ? 1 : 0;
      case LESS -> signed(a, from) < signed(b, from) ? 1 : 0;
      case CHOOSE -> a != 0 ? b : c;
      case RESIZE -> a;
      case SIGN_EXTEND -> signed(a, from);
      case FROM_SIGNED -> FloatFormat.ofWidth(width).encodeInteger(signed(a, from), true);
      case FROM_UNSIGNED -> FloatFormat.ofWidth(width).encodeInteger(a, false);
      case FMA -> FloatFormat.ofWidth(width).fusedMultiplyAdd(a, b, c);
      default -> {
        FloatFormat format = FloatFormat.ofWidth(from);
        yield applyToReals(FloatFormat.ofWidth(width), format.decode(a), format.decode(b));
      }
    };
  }

  /** A double has bits enough that rounding twice does no harm. */
  private long applyToReals(FloatFormat to, double a, double b) {
    return switch (this) {
      case FADD -> to.encode(a + b);
      case FMUL -> to.encode(a * b);
      case FDIV -> to.encode(a / b);
      case FSQRT -> to.encode(Math.sqrt(a));
      case FLOOR -> to.encode(Math.floor(a));
      case CEILING -> to.encode(Math.ceil(a));
      case NEAREST -> to.encode(Math.rint(a));
      case FLESS -> a < b ? 1 : 0;
      case FEQUAL -> a == b ? 1 : 0;
      case FRESIZE -> to.encode(a);
      case TO_SIGNED -> (long) a;
      case TO_UNSIGNED -> a < 0x1p63 ? (long) a : (long) (a - 0x1p63) + Long.MIN_VALUE;
      default -> throw new IllegalStateException(this + " has no fixed value");
    };
  }

  private static long upperProduct(long a, long b) {
    return Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
  }

  static long signed(long value, int width) {
    return value << -width >> -width;
  }

  static long mask(int width) {
    return -1L >>> -width;
  }
}
