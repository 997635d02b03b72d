package dev.tdlens.compiler.cpp.value;

import dev.tdlens.compiler.cpp.value.CppValue.Real;
import dev.tdlens.compiler.cpp.value.CppValue.Wide;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods and operators of {@code APInt} and {@code APFloat}. Null means not known. */
final class NumberMethods {
  private NumberMethods() {}

  static @Nullable CppValue ofWide(Int x, String name, List<CppValue> arguments) {
    if (arguments.isEmpty()) {
      return property(x, name);
    } else if (arguments.size() > 1) {
      return null;
    }
    CppValue other = arguments.get(0);
    return switch (name) {
      case "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge" -> comparison(x, name, other);
      default ->
          other instanceof Int size && size.isConstant() && size.value() > 0 && size.value() <= 64
              ? sized(x, name, (int) size.value())
              : null;
    };
  }

  private static @Nullable CppValue property(Int x, String name) {
    return switch (name) {
      case "getZExtValue", "getLimitedValue" -> x.as(Long.SIZE, false);
      case "getSExtValue" -> x.as(x.width(), true).as(Long.SIZE, true);
      case "getBitWidth" -> Int.of(x.width(), Integer.SIZE, false);
      case "isZero", "isNullValue" -> Int.bool(x.isNonZero().not());
      case "isOne", "isOneValue" -> Int.bool(x.isEqualTo(Int.of(1)));
      case "isAllOnes", "isAllOnesValue" -> Int.bool(x.complement().isNonZero().not());
      case "isNegative" -> Int.bool(x.bit(x.width() - 1));
      case "isNonNegative" -> Int.bool(x.bit(x.width() - 1).not());
      case "isPowerOf2" -> Int.bool(BitLibrary.isPowerOfTwo(x));
      case "isMask" -> Int.bool(BitLibrary.isMask(x));
      case "isShiftedMask" -> Int.bool(BitLibrary.isShiftedMask(x));
      default -> {
        Int count = BitLibrary.count(name, x);
        yield count == null ? null : count.as(Integer.SIZE, false);
      }
    };
  }

  private static @Nullable CppValue sized(Int x, String name, int size) {
    Int signed = x.as(x.width(), true);
    return switch (name) {
      case "isIntN" -> Int.bool(BitLibrary.fits(x, size, 0, false));
      case "isSignedIntN" -> Int.bool(BitLibrary.fits(signed, size, 0, true));
      case "trunc", "zext", "zextOrTrunc" -> new Wide(x.as(size, false));
      case "sext", "sextOrTrunc" -> new Wide(signed.as(size, false));
      case "shl" -> new Wide(x.shiftedLeft(size));
      case "lshr" -> new Wide(x.shiftedRight(size));
      case "ashr" -> new Wide(signed.shiftedRight(size).as(x.width(), false));
      default -> null;
    };
  }

  private static @Nullable CppValue comparison(Int x, String name, CppValue other) {
    boolean signed = name.charAt(0) == 's';
    Int right =
        other instanceof Wide wide
            ? wide.bits().as(wide.bits().width(), signed)
            : other instanceof Int plain ? plain : null;
    String operator = (name.charAt(1) == 'l' ? "<" : ">") + (name.charAt(2) == 'e' ? "=" : "");
    return right == null
        ? null
        : Arithmetic.ofOneType(
            operator, x.as(x.width(), signed).as(Long.SIZE, signed), right.as(Long.SIZE, signed));
  }

  static CppValue wideOperator(String operator, Int x, Int other) {
    CppValue result =
        switch (operator) {
          case "==", "!=" -> Arithmetic.binary(operator, x.as(Long.SIZE, false), other);
          case "<<" -> Arithmetic.shift(operator, x, other);
          default -> Arithmetic.ofOneType(operator, x, other.as(x.width(), false));
        };
    return result instanceof Int bits && !operator.endsWith("=") ? new Wide(bits) : result;
  }

  static @Nullable CppValue ofReal(double x, String name, List<CppValue> arguments) {
    boolean negative = Double.doubleToRawLongBits(x) < 0;
    return switch (name) {
      case "isZero" -> Int.bool(x == 0);
      case "isPosZero" -> Int.bool(x == 0 && !negative);
      case "isNegZero" -> Int.bool(x == 0 && negative);
      case "isNegative" -> Int.bool(negative);
      case "isNaN" -> Int.bool(Double.isNaN(x));
      case "isExactlyValue" -> arguments.size() == 1 ? isExactly(x, arguments.get(0)) : null;
      default -> null;
    };
  }

  private static @Nullable CppValue isExactly(double x, CppValue other) {
    if (other instanceof Int whole && whole.isConstant()) {
      return Int.bool(Double.compare(x, (double) whole.value()) == 0);
    }
    return other instanceof Real real ? Int.bool(Double.compare(x, real.value()) == 0) : null;
  }
}
