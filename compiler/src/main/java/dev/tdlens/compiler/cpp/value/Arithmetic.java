package dev.tdlens.compiler.cpp.value;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.logic.Condition;

/** C++'s integer operators, with its promotions. What it leaves undefined is unknown. */
final class Arithmetic {
  private Arithmetic() {}

  static CppValue unary(String operator, Int operand) {
    Int value = promoted(operand);
    return switch (operator) {
      case "-" -> value.negated();
      case "~" -> value.complement();
      default -> value;
    };
  }

  static CppValue binary(String operator, Int left, Int right) {
    Int a = promoted(left);
    Int b = promoted(right);
    if (operator.equals("<<") || operator.equals(">>")) {
      return shift(operator, a, b);
    }
    int width = Math.max(a.width(), b.width());
    boolean signed = (a.isSigned() || a.width() < width) && (b.isSigned() || b.width() < width);
    return ofOneType(operator, a.as(width, signed), b.as(width, signed));
  }

  static Int promoted(Int value) {
    return value.width() < Integer.SIZE ? value.as(Integer.SIZE, true) : value;
  }

  static CppValue shift(String operator, Int value, Int amount) {
    if (!amount.isConstant() || amount.value() < 0 || amount.value() >= value.width()) {
      return UNKNOWN;
    }
    int places = (int) amount.value();
    return operator.equals("<<") ? value.shiftedLeft(places) : value.shiftedRight(places);
  }

  static CppValue ofOneType(String operator, Int a, Int b) {
    return switch (operator) {
      case "==" -> Int.bool(a.isEqualTo(b));
      case "!=" -> Int.bool(a.isEqualTo(b).not());
      case "<" -> Int.bool(a.isLessThan(b));
      case ">" -> Int.bool(b.isLessThan(a));
      case "<=" -> Int.bool(b.isLessThan(a).not());
      case ">=" -> Int.bool(a.isLessThan(b).not());
      case "+" -> a.plus(b);
      case "-" -> a.plus(b.negated());
      case "&" -> a.and(b);
      case "|" -> a.or(b);
      case "^" -> a.xor(b);
      case "*" -> b.isConstant() ? product(a, b) : product(b, a);
      case "/", "%" -> division(operator, a, b);
      default -> UNKNOWN;
    };
  }

  private static CppValue product(Int a, Int b) {
    if (a.isConstant()) {
      return b.isConstant() ? a.constantLike(a.value() * b.value()) : UNKNOWN;
    }
    return isPowerOfTwo(b) ? a.shiftedLeft(Long.numberOfTrailingZeros(b.value())) : UNKNOWN;
  }

  private static CppValue division(String operator, Int a, Int b) {
    Int quotient;
    if (a.isConstant() && b.isConstant() && b.value() != 0) {
      quotient =
          a.constantLike(
              a.isSigned() ? a.value() / b.value() : Long.divideUnsigned(a.value(), b.value()));
      return operator.equals("/")
          ? quotient
          : a.constantLike(a.value() - quotient.value() * b.value());
    } else if (!isPowerOfTwo(b)) {
      return UNKNOWN;
    }
    // Division rounds towards zero, where a shift or a mask alone would round down.
    Int mask = b.constantLike(b.value() - 1);
    Int low = a.and(mask);
    Condition roundsUp = a.isSigned() ? a.bit(a.width() - 1).and(low.isNonZero()) : Condition.FALSE;
    if (operator.equals("%")) {
      return low.or(mask.complement()).where(roundsUp, low);
    }
    quotient = a.shiftedRight(Long.numberOfTrailingZeros(b.value()));
    return quotient.plus(a.constantLike(1)).where(roundsUp, quotient);
  }

  private static boolean isPowerOfTwo(Int value) {
    return value.isConstant() && value.value() > 0 && Long.bitCount(value.value()) == 1;
  }
}
