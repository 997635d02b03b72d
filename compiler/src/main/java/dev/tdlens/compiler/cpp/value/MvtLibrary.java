package dev.tdlens.compiler.cpp.value;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The value types of one LLVM release, with the functions of {@code MVT} and {@code EVT}. */
public final class MvtLibrary {
  private static final Mvt INVALID = Mvt.named("INVALID_SIMPLE_VALUE_TYPE");

  private final List<Mvt> all = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, List<CppValue>> ranges = new ConcurrentHashMap<>();

  /** Takes the enumerators in their order. */
  public MvtLibrary(List<String> names) {
    for (String name : names) {
      numbers.put(name, all.size());
      all.add(Mvt.named(name));
    }
  }

  /** The enumerator of this name, which may also be the bound of a range. */
  public CppValue constant(String name) {
    if (name.endsWith("_VALUETYPE")) {
      int from = name.indexOf('_') + 1;
      List<CppValue> range = range(name.substring(from).toLowerCase(Locale.ROOT) + "s");
      boolean first = name.startsWith("FIRST_");
      return range.isEmpty() ? UNKNOWN : range.get(first ? 0 : range.size() - 1);
    }
    Integer number = numbers.get(name);
    return number != null ? all.get(number) : Mvt.named(name);
  }

  /** A number that orders and counts types as their enumerators do. */
  CppValue numberOf(Mvt type) {
    Integer number = numbers.get(type.name());
    return number == null ? UNKNOWN : Int.of(number);
  }

  /** The type that a value converts to. */
  public CppValue from(CppValue value) {
    if (value instanceof Int number) {
      boolean valid = number.isConstant() && number.value() >= 0 && number.value() < all.size();
      return valid ? all.get((int) number.value()) : UNKNOWN;
    }
    return value;
  }

  /** A range such as {@code integer_valuetypes}; empty if it is not one that we know. */
  private List<CppValue> range(String name) {
    return ranges.computeIfAbsent(
        name, key -> all.stream().filter(t -> inRange(key, t)).map(t -> (CppValue) t).toList());
  }

  private static boolean inRange(String range, Mvt type) {
    boolean kind =
        range.startsWith("integer_")
            ? type.isInteger()
            : !range.startsWith("fp_") || type.isFloatingPoint();
    return kind
        && switch (range.replace("integer_", "").replace("fp_", "")) {
          case "all_valuetypes" -> true;
          case "valuetypes" -> !type.isVector() && !range.equals("valuetypes");
          case "vector_valuetypes" -> type.isVector();
          case "fixedlen_vector_valuetypes" -> type.isVector() && !type.scalable();
          case "scalable_vector_valuetypes" -> type.scalable();
          default -> false;
        };
  }

  /** A static function, by its name without the class; null if it is not known. */
  @Nullable CppValue function(String name, List<CppValue> arguments) {
    if (arguments.isEmpty()) {
      return range(name).isEmpty() ? null : new CppValue.Items(range(name));
    }
    CppValue last = arguments.get(arguments.size() - 1);
    CppValue.Lanes lanes = null;
    if (last instanceof Int count && count.isConstant()) {
      lanes = new CppValue.Lanes((int) count.value(), name.equals("getScalableVectorVT"));
    } else if (last instanceof CppValue.Lanes given) {
      lanes = given;
    }
    if (lanes == null) {
      return null;
    }
    return switch (name) {
      case "getIntegerVT" -> existing("i" + lanes.count());
      case "getFloatingPointVT" -> existing("f" + lanes.count());
      case "getVectorVT", "getScalableVectorVT" ->
          arguments.size() == 2 && arguments.get(0) instanceof Mvt element
              ? vector(element.name(), lanes.count(), lanes.scalable())
              : null;
      default -> null;
    };
  }

  private Mvt vector(String element, int lanes, boolean scalable) {
    return existing(lanes == 0 ? element : (scalable ? "nxv" : "v") + lanes + element);
  }

  private Mvt existing(String name) {
    Integer number = numbers.get(name);
    return number == null ? INVALID : all.get(number);
  }

  /** A method or field; null if it is not known. */
  @Nullable CppValue method(Mvt type, String name, List<CppValue> arguments) {
    if (!arguments.isEmpty()) {
      return arguments.get(0) instanceof Mvt other ? withOther(type, name, other) : null;
    }
    return switch (name) {
      case "SimpleTy", "getSimpleVT" -> type;
      case "isValid", "isSimple" -> Int.bool(!type.equals(INVALID));
      default -> type.element().isEmpty() ? null : property(type, name);
    };
  }

  private @Nullable CppValue withOther(Mvt type, String name, Mvt other) {
    if (type.element().isEmpty() || other.element().isEmpty()) {
      return null;
    }
    return switch (name) {
      case "changeVectorElementType" -> vector(other.name(), type.lanes(), type.scalable());
      case "bitsEq" -> Int.bool(type.bits() == other.bits());
      case "bitsLT" -> Int.bool(type.bits() < other.bits());
      case "bitsLE" -> Int.bool(type.bits() <= other.bits());
      case "bitsGT" -> Int.bool(type.bits() > other.bits());
      case "bitsGE" -> Int.bool(type.bits() >= other.bits());
      default -> null;
    };
  }

  private @Nullable CppValue property(Mvt type, String name) {
    boolean fixed = type.isVector() && !type.scalable();
    return switch (name) {
      case "isVector" -> Int.bool(type.isVector());
      case "isScalableVector" -> Int.bool(type.scalable());
      case "isFixedLengthVector" -> Int.bool(fixed);
      case "isInteger" -> Int.bool(type.isInteger());
      case "isScalarInteger" -> Int.bool(type.isInteger() && !type.isVector());
      case "isFloatingPoint" -> Int.bool(type.isFloatingPoint());
      case "isPow2VectorType" -> Int.bool(Integer.bitCount(type.lanes()) == 1);
      case "is32BitVector", "is64BitVector", "is128BitVector", "is256BitVector", "is512BitVector" ->
          Int.bool(fixed && name.equals("is" + type.bits() + "BitVector"));
      case "getSizeInBits", "getFixedSizeInBits" -> Int.of(type.bits(), Long.SIZE, false);
      case "getStoreSize" -> Int.of((type.bits() + Byte.SIZE - 1) / Byte.SIZE, Long.SIZE, false);
      case "getScalarSizeInBits" -> Int.of(type.elementBits(), Long.SIZE, false);
      case "getVectorElementType", "getScalarType" -> existing(type.element());
      case "getVectorNumElements", "getVectorMinNumElements" ->
          Int.of(type.lanes(), Integer.SIZE, false);
      case "getVectorElementCount" -> new CppValue.Lanes(type.lanes(), type.scalable());
      case "changeTypeToInteger", "changeVectorElementTypeToInteger" ->
          vector("i" + type.elementBits(), type.lanes(), type.scalable());
      default -> null;
    };
  }
}
