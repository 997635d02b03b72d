package dev.tdlens.compiler.cpp.value;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.value.CppValue.Items;
import dev.tdlens.compiler.cpp.value.CppValue.Opaque;
import dev.tdlens.compiler.cpp.value.CppValue.Symbol;
import dev.tdlens.compiler.cpp.value.CppValue.Wide;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.grammar.cpp.CppType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** C++'s operators and conversions, on values of any kind. */
public final class Operators {
  private final Logic logic;
  private final TypeLibrary types;

  public Operators(Logic logic, TypeLibrary types) {
    this.logic = logic;
    this.types = types;
  }

  /** Where a value counts as true. */
  public Condition truth(CppValue value) {
    if (value instanceof Int number) {
      return number.isNonZero();
    } else if (value.isObject()) {
      return Condition.TRUE;
    } else if (value instanceof Choice choice) {
      Condition truth = Condition.FALSE;
      for (Choice.Case each : choice.cases()) {
        truth = truth.or(each.when().and(truth(each.value())));
      }
      return truth;
    } else if (value instanceof Opaque opaque && opaque.spelling() != null) {
      String name = opaque.spelling();
      boolean getter = name.indexOf('(') == name.length() - 2 && name.indexOf('.') < 0;
      return logic.opaque(getter ? name.replace("()", "") : name, opaque.byDefault());
    }
    return logic.fresh();
  }

  public CppValue unary(String operator, CppValue operand, Condition within) {
    return switch (operator) {
      case "!" -> Int.bool(truth(operand).not());
      case "*", "&" -> operand instanceof Int ? UNKNOWN : operand;
      default -> Choice.map(operand, within, value -> sign(operator, value));
    };
  }

  private static CppValue sign(String operator, CppValue value) {
    if (value instanceof Int number) {
      return Arithmetic.unary(operator, number);
    } else if (value instanceof Wide wide) {
      return new Wide(operator.equals("~") ? wide.bits().complement() : wide.bits().negated());
    } else if (value instanceof CppValue.Real real) {
      return operator.equals("-") ? new CppValue.Real(-real.value()) : real;
    }
    return UNKNOWN;
  }

  public CppValue binary(String operator, CppValue left, CppValue right, Condition within) {
    return Choice.map(left, within, a -> Choice.map(right, within, b -> binary(operator, a, b)));
  }

  private CppValue binary(String operator, CppValue a, CppValue b) {
    if (a instanceof Int x && b instanceof Int y) {
      return Arithmetic.binary(operator, x, y);
    } else if (a instanceof Wide x && (b instanceof Wide || b instanceof Int)) {
      return NumberMethods.wideOperator(
          operator, x.bits(), b instanceof Wide y ? y.bits() : (Int) b);
    } else if (operator.equals("==") || operator.equals("!=")) {
      if (isEnumerator(a) && isEnumerator(b)) {
        return Int.bool(a.equals(b) == operator.equals("=="));
      }
    }
    if (a instanceof TypeValue x && !(b instanceof Opaque)) {
      return binary(operator, types.numberOf(x), b);
    } else if (b instanceof TypeValue y && !(a instanceof Opaque)) {
      return binary(operator, a, types.numberOf(y));
    }
    return unread(operator, a.spelling(), b.spelling());
  }

  private static boolean isEnumerator(CppValue value) {
    return value instanceof Symbol || value instanceof TypeValue;
  }

  /** Opposite comparisons share one atom, so that they exclude each other. */
  private CppValue unread(String operator, @Nullable String a, @Nullable String b) {
    if (a == null || b == null) {
      return UNKNOWN;
    }
    return switch (operator) {
      case "!=" -> Int.bool(truth(unread("==", a, b)).not());
      case "<" -> Int.bool(truth(unread(">=", a, b)).not());
      case "<=" -> Int.bool(truth(unread(">", a, b)).not());
      case "==", ">=", ">" -> Opaque.named(a + operator + b);
      default -> Opaque.named("(" + a + operator + b + ")");
    };
  }

  /** The value as a variable of a type would hold it. */
  public CppValue convert(CppType type, CppValue value, Condition within) {
    if (type.sequence()) {
      CppType element = CppType.named(type.name());
      return value instanceof Items items
          ? new Items(items.elements().stream().map(e -> convert(element, e, within)).toList())
          : value;
    }
    return switch (type.name()) {
      case "auto", "" -> value;
      case "bool" -> Int.bool(truth(value));
      case "MVT", "EVT", "MVT::SimpleValueType" ->
          Choice.map(value, within, each -> types.from(unbraced(each)));
      default -> Choice.map(value, within, each -> convert(type.name(), each));
    };
  }

  private static CppValue convert(String type, CppValue value) {
    Int zero = integerType(type);
    if (zero == null) {
      return value instanceof Int number ? toOtherType(type, number) : value;
    }
    CppValue plain = unbraced(value);
    if (plain instanceof Int number) {
      return number.as(zero.width(), zero.isSigned());
    }
    boolean narrowed = plain instanceof Opaque && zero.width() < Integer.SIZE;
    return narrowed || plain instanceof CppValue.Real ? UNKNOWN : plain;
  }

  /** Enumerations and wrappers keep a small constant; what else a type does is not known. */
  private static CppValue toOtherType(String type, Int number) {
    boolean small = number.isConstant() && number.value() >= 0 && number.value() <= Byte.MAX_VALUE;
    boolean real = type.equals("float") || type.endsWith("double");
    return small && !real ? number : UNKNOWN;
  }

  private static CppValue unbraced(CppValue value) {
    return value instanceof Items items && items.elements().size() == 1
        ? items.elements().get(0)
        : value;
  }

  /** A zero of the integer type with this name; null if it names none. */
  public static @Nullable Int integerType(String type) {
    boolean signed = !type.startsWith("u") && !type.equals("size_t");
    int width =
        switch (type) {
          case "int8_t", "uint8_t", "signed char", "unsigned char" -> 8;
          case "int16_t", "uint16_t", "short", "signed short", "unsigned short" -> 16;
          case "int32_t", "uint32_t", "int", "signed", "unsigned", "signed int", "unsigned int" ->
              32;
          case "int64_t", "uint64_t", "size_t", "long", "long long" -> 64;
          case "unsigned long", "unsigned long long" -> 64;
          default -> 0;
        };
    return width == 0 ? null : Int.of(0, width, signed);
  }

  /** The unreadable result of a call, which has a name if all its inputs have one. */
  public static CppValue unreadCall(@Nullable String callee, List<CppValue> arguments) {
    if (callee == null) {
      return UNKNOWN;
    }
    StringBuilder text = new StringBuilder(callee).append('(');
    for (int i = 0; i < arguments.size(); i++) {
      String spelling = arguments.get(i).spelling();
      if (spelling == null) {
        return UNKNOWN;
      }
      text.append(i == 0 ? "" : ",").append(spelling);
    }
    return Opaque.named(text.append(')').toString());
  }
}
