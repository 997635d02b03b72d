package dev.tdlens.compiler.cpp.value;

import dev.tdlens.compiler.cpp.value.CppValue.Items;
import dev.tdlens.compiler.cpp.value.CppValue.Lanes;
import dev.tdlens.compiler.cpp.value.CppValue.Symbol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The constants, functions and methods of LLVM and the standard library that are understood. Each
 * answers null for a name or for arguments that it does not know.
 */
public final class Library {
  private final TypeLibrary types;

  public Library(TypeLibrary types) {
    this.types = types;
  }

  public @Nullable CppValue constant(String name) {
    String last = name.substring(name.lastIndexOf(':') + 1);
    if (name.startsWith("MVT::")) {
      return types.constant(last);
    } else if (name.contains("ISD::")) {
      return new Symbol(name.substring(0, name.indexOf("ISD::") + "ISD::".length()) + last);
    }
    if (name.startsWith("AtomicOrdering::")) {
      return new Symbol(name);
    }
    return switch (last) {
      case "true" -> Int.TRUE;
      case "false" -> Int.FALSE;
      case "nullptr" -> Int.of(0);
      case "Legal", "Promote", "Expand", "LibCall", "Custom" ->
          name.equals(last) || name.contains("Lowering") || name.contains("LegalizeAction")
              ? new Symbol(last)
              : null;
      case "INT8_MAX" -> Int.of(Byte.MAX_VALUE);
      case "INT8_MIN" -> Int.of(Byte.MIN_VALUE);
      case "INT16_MAX" -> Int.of(Short.MAX_VALUE);
      case "INT16_MIN" -> Int.of(Short.MIN_VALUE);
      case "INT32_MAX", "INT_MAX" -> Int.of(Integer.MAX_VALUE);
      case "INT32_MIN", "INT_MIN" -> Int.of(Integer.MIN_VALUE);
      case "INT64_MAX" -> Int.of(Long.MAX_VALUE, 64, true);
      case "INT64_MIN" -> Int.of(Long.MIN_VALUE, 64, true);
      case "UINT8_MAX" -> Int.of(0xFF);
      case "UINT16_MAX" -> Int.of(0xFFFF);
      case "UINT32_MAX", "UINT_MAX" -> Int.of(-1, 32, false);
      case "UINT64_MAX" -> Int.of(-1, 64, false);
      default -> null;
    };
  }

  /** A function whose arguments are no {@link Choice}s. */
  public @Nullable CppValue function(
      String name, List<CppValue> template, List<CppValue> arguments) {
    String last = name.substring(name.lastIndexOf(':') + 1);
    if (name.startsWith("MVT::") || name.startsWith("EVT::")) {
      return types.function(last, arguments);
    } else if (!name.equals(last) && !name.startsWith("std::")) {
      return null;
    } else if (arguments.size() == 1 && arguments.get(0) instanceof Int x) {
      return ofOne(last, template, x);
    } else if (arguments.size() == 2 && arguments.get(1) instanceof Int b) {
      return arguments.get(0) instanceof Int a ? ofTwo(last, asTemplateSays(template, a), b) : null;
    }
    return null;
  }

  private static @Nullable CppValue ofOne(String name, List<CppValue> template, Int x) {
    if (name.equals("UINT64_C") || name.equals("INT64_C")) {
      return x.as(Long.SIZE, name.equals("INT64_C"));
    } else if (template.size() == 1 && template.get(0) instanceof Symbol type) {
      Int zero = Operators.integerType(type.spelling());
      return zero == null ? null : ofType(name, zero, x);
    }
    List<Integer> sizes = new ArrayList<>();
    for (CppValue size : template) {
      if (!(size instanceof Int number && number.isConstant())) {
        return null;
      }
      sizes.add((int) number.value());
    }
    return BitLibrary.apply(name, x, sizes);
  }

  private static @Nullable CppValue ofType(String name, Int zero, Int x) {
    if (!name.startsWith("mask")) {
      return BitLibrary.apply(name, x.as(zero.width(), zero.isSigned()), List.of());
    } else if (!x.isConstant() || x.value() < 0 || x.value() > zero.width()) {
      return null;
    }
    int count = (int) x.value();
    Int ones = zero.complement();
    return switch (name) {
      case "maskTrailingOnes" -> ones.shiftedLeft(count).complement();
      case "maskTrailingZeros" -> ones.shiftedLeft(count);
      case "maskLeadingOnes" -> ones.shiftedRight(count).complement();
      default -> null;
    };
  }

  private static Int asTemplateSays(List<CppValue> template, Int x) {
    Int zero =
        template.size() == 1 && template.get(0) instanceof Symbol type
            ? Operators.integerType(type.spelling())
            : null;
    return zero == null ? x : x.as(zero.width(), zero.isSigned());
  }

  private static Int rotatedLeft(Int x, long amount) {
    return Int.of(x.width(), false, bit -> x.bit(Math.floorMod(bit - amount, x.width())));
  }

  private static @Nullable CppValue ofTwo(String name, Int a, Int b) {
    return switch (name) {
      case "min" -> a.where(a.isLessThan(b), b);
      case "max" -> b.where(a.isLessThan(b), a);
      case "rotl" -> b.isConstant() ? rotatedLeft(a, b.value()) : null;
      case "rotr" -> b.isConstant() ? rotatedLeft(a, -b.value()) : null;
      case "isIntN", "isUIntN" ->
          a.isConstant() ? BitLibrary.apply(name, b, List.of((int) a.value())) : null;
      case "SignExtend32", "SignExtend64" ->
          b.isConstant() ? BitLibrary.apply(name, a, List.of((int) b.value())) : null;
      default -> null;
    };
  }

  /** A method or field, on a receiver and arguments that are no {@link Choice}s. */
  public @Nullable CppValue method(CppValue receiver, String name, List<CppValue> arguments) {
    if (receiver instanceof TypeValue || receiver instanceof Symbol) {
      return types.method(receiver, name, arguments);
    } else if (receiver instanceof CppValue.Wide wide) {
      return NumberMethods.ofWide(wide.bits(), name, arguments);
    } else if (receiver instanceof CppValue.Real real) {
      return NumberMethods.ofReal(real.value(), name, arguments);
    } else if (receiver instanceof Items items) {
      return switch (name) {
        case "size" -> Int.of(items.elements().size(), Long.SIZE, false);
        case "empty" -> Int.bool(items.elements().isEmpty());
        default -> null;
      };
    }
    // A TypeSize, an Align or an ElementCount gives up its number.
    return switch (name) {
      case "getKnownMinValue", "getFixedValue", "getKnownMinSize", "getFixedSize", "value" ->
          receiver instanceof Lanes lanes
              ? Int.of(lanes.count(), Integer.SIZE, false)
              : receiver instanceof Int ? receiver : null;
      default -> null;
    };
  }
}
