package dev.tdlens.compiler.cpp.value;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the constants and functions of {@code MVT} and {@code EVT} mean for a target's types. */
public final class TypeLibrary {
  private static final CppValue INVALID = new CppValue.Symbol("MVT::INVALID_SIMPLE_VALUE_TYPE");

  private final TypeSystem types;
  private final List<ValueType> all;
  private final Map<ValueType, Integer> positions = new HashMap<>();
  private final Map<String, List<CppValue>> ranges = new ConcurrentHashMap<>();

  public TypeLibrary(TypeSystem types) {
    this.types = types;
    all = types.all();
    all.forEach(type -> positions.put(type, positions.size()));
  }

  /**
   * The enumerator of this name, which may also be the bound of a range. One that the records lack
   * equals only itself.
   */
  public CppValue constant(String name) {
    if (name.endsWith("_VALUETYPE")) {
      int from = name.indexOf('_') + 1;
      List<CppValue> range = range(name.substring(from).toLowerCase(Locale.ROOT) + "s");
      boolean first = name.startsWith("FIRST_");
      return range.isEmpty() ? UNKNOWN : range.get(first ? 0 : range.size() - 1);
    }
    ValueType type = types.named(name);
    return type != null ? new TypeValue(type) : new CppValue.Symbol("MVT::" + name);
  }

  /** A number that orders and counts types as their enumerators do. */
  CppValue numberOf(TypeValue value) {
    Integer position = positions.get(value.type());
    return position == null ? UNKNOWN : Int.of(position);
  }

  /** The type that a value converts to. */
  public CppValue from(CppValue value) {
    if (value instanceof Int number) {
      boolean valid = number.isConstant() && number.value() >= 0 && number.value() < all.size();
      return valid ? new TypeValue(all.get((int) number.value())) : UNKNOWN;
    }
    return value;
  }

  /** A range such as {@code integer_valuetypes}; empty if it is not one that we know. */
  private List<CppValue> range(String name) {
    return ranges.computeIfAbsent(
        name,
        key -> all.stream().filter(t -> inRange(key, t)).<CppValue>map(TypeValue::new).toList());
  }

  private static boolean inRange(String range, ValueType type) {
    boolean kind =
        range.startsWith("integer_")
            ? type.isInteger()
            : !range.startsWith("fp_") || type.isFloatingPoint();
    return kind
        && switch (range.replace("integer_", "").replace("fp_", "")) {
          case "all_valuetypes" -> true;
          case "valuetypes" -> !type.isVector() && !range.equals("valuetypes");
          case "vector_valuetypes" -> type.isVector();
          case "fixedlen_vector_valuetypes" -> type.isVector() && !type.isScalableVector();
          case "scalable_vector_valuetypes" -> type.isScalableVector();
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
          arguments.size() == 2 && arguments.get(0) instanceof TypeValue element
              ? vector(element.type().name(), lanes.count(), lanes.scalable())
              : null;
      default -> null;
    };
  }

  private CppValue vector(String element, int lanes, boolean scalable) {
    return existing(lanes == 0 ? element : (scalable ? "nxv" : "v") + lanes + element);
  }

  private CppValue existing(String name) {
    ValueType type = types.named(name);
    return type == null ? INVALID : new TypeValue(type);
  }

  /** A method or field; null if it is not known, or if the receiver is no type. */
  @Nullable CppValue method(CppValue receiver, String name, List<CppValue> arguments) {
    boolean asksValidity = name.equals("isValid") || name.equals("isSimple");
    if (!(receiver instanceof TypeValue value)) {
      return asksValidity && receiver.equals(INVALID) ? Int.FALSE : null;
    } else if (asksValidity) {
      return Int.TRUE;
    } else if (name.equals("SimpleTy") || name.equals("getSimpleVT")) {
      return value;
    } else if (!holdsNumbers(value.type())) {
      return null;
    }
    return arguments.isEmpty()
        ? property(value.type(), name)
        : withOther(value.type(), name, arguments.get(0));
  }

  private static boolean holdsNumbers(ValueType type) {
    return type.isInteger() || type.isFloatingPoint();
  }

  private @Nullable CppValue withOther(ValueType type, String name, CppValue argument) {
    if (!(argument instanceof TypeValue value && holdsNumbers(value.type()))) {
      return null;
    }
    ValueType other = value.type();
    return switch (name) {
      case "changeVectorElementType" -> vector(other.name(), type.lanes(), type.isScalableVector());
      case "bitsEq" -> Int.bool(type.bits() == other.bits());
      case "bitsLT" -> Int.bool(type.bits() < other.bits());
      case "bitsLE" -> Int.bool(type.bits() <= other.bits());
      case "bitsGT" -> Int.bool(type.bits() > other.bits());
      case "bitsGE" -> Int.bool(type.bits() >= other.bits());
      default -> null;
    };
  }

  private @Nullable CppValue property(ValueType type, String name) {
    boolean fixed = type.isVector() && !type.isScalableVector();
    return switch (name) {
      case "isVector" -> Int.bool(type.isVector());
      case "isScalableVector" -> Int.bool(type.isScalableVector());
      case "isFixedLengthVector" -> Int.bool(fixed);
      case "isInteger" -> Int.bool(type.isInteger());
      case "isScalarInteger" -> Int.bool(type.isScalarInteger());
      case "isFloatingPoint" -> Int.bool(type.isFloatingPoint());
      case "isPow2VectorType" -> Int.bool(Integer.bitCount(type.lanes()) == 1);
      case "is32BitVector", "is64BitVector", "is128BitVector", "is256BitVector", "is512BitVector" ->
          Int.bool(fixed && name.equals("is" + type.bits() + "BitVector"));
      case "getSizeInBits", "getFixedSizeInBits" -> Int.of(type.bits(), Long.SIZE, false);
      case "getStoreSize" -> Int.of((type.bits() + Byte.SIZE - 1) / Byte.SIZE, Long.SIZE, false);
      case "getScalarSizeInBits" -> Int.of(type.scalar().bits(), Long.SIZE, false);
      case "getVectorElementType", "getScalarType" -> new TypeValue(type.scalar());
      case "getVectorNumElements", "getVectorMinNumElements" ->
          Int.of(type.lanes(), Integer.SIZE, false);
      case "getVectorElementCount" -> new CppValue.Lanes(type.lanes(), type.isScalableVector());
      case "changeTypeToInteger", "changeVectorElementTypeToInteger" ->
          vector("i" + type.scalar().bits(), type.lanes(), type.isScalableVector());
      default -> null;
    };
  }
}
