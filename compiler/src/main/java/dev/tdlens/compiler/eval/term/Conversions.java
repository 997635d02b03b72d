package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns values into other types. Each method returns null for a value that cannot be turned. */
public final class Conversions {
  private Conversions() {}

  /** A finished bit, bits or int as a number. */
  public static @Nullable IntValue toInt(Value value) {
    if (value instanceof IntValue number) {
      return number;
    }
    if (value instanceof BitValue bit) {
      return IntValue.of(bit.value() ? 1 : 0);
    }
    if (!(value instanceof BitsValue bits) || bits.pending != 0) {
      return null;
    }
    long number = 0;
    for (int i = 0; i < bits.width(); i++) {
      if (!(bits.get(i) instanceof BitValue bit)) {
        return null;
      }
      number |= bit.value() ? 1L << i : 0;
    }
    return IntValue.of(number);
  }

  /** What a field holds before it is set. */
  public static Value unset(Type type) {
    if (!(type instanceof Type.Bits wanted)) {
      return UnsetValue.UNSET;
    }
    Value[] bits = new Value[wanted.width()];
    Arrays.fill(bits, UnsetValue.UNSET);
    return new BitsValue(bits);
  }

  /** A value as it is stored in a field: cast, and spread into single bits if the type has them. */
  public static @Nullable Value store(Value value, Type type, Span span, World world) {
    Value cast = cast(value, type, span, world);
    if (cast == null || cast instanceof BitsValue || !(type instanceof Type.Bits wanted)) {
      return cast;
    }
    Value[] bits = new Value[wanted.width()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = BitOf.select(cast, i);
    }
    return new BitsValue(bits);
  }

  /** Converts now if that is possible, and else wraps the value in a cast that will try later. */
  public static @Nullable Value cast(Value value, Type type, Span span, World world) {
    if (value instanceof Def def) {
      return Types.isA(def.layout(), type, world) ? def : null;
    }
    Type own = value.type();
    if (own == null || Types.isA(own, type, world)) {
      return value;
    }
    Value converted = convert(value, type, world);
    if (converted != null || !Types.converts(own, type, world)) {
      return converted;
    }
    return Call.deferred(new Call.Site(Operator.CAST, type, type, span), value);
  }

  /** Converts without waiting for anything. */
  public static @Nullable Value convert(Value value, Type type, World world) {
    if (value instanceof Def def) {
      return Types.isA(def.layout(), type, world) ? def : null;
    }
    Type own = value.type();
    if (own == null || own.equals(type)) {
      return value;
    }
    if (value instanceof ListValue list) {
      return type instanceof Type.ListOf wanted ? convertList(list, wanted, world) : null;
    }
    if (own == Type.BIT && type instanceof Type.Bits bits && bits.width() == 1) {
      return new BitsValue(new Value[] {value});
    }
    if (type == Type.INT) {
      return toInt(value);
    }
    if (value instanceof IntValue number) {
      return convertInt(number.value(), type);
    }
    if (value instanceof BitsValue bits) {
      return type == Type.BIT && bits.width() == 1 ? bits.get(0) : null;
    }
    return Types.isA(own, type, world) ? value : null;
  }

  private static @Nullable Value convertInt(long number, Type type) {
    if (type == Type.BIT) {
      return number == 0 || number == 1 ? BitValue.of(number == 1) : null;
    }
    if (!(type instanceof Type.Bits bits)) {
      return null;
    }
    int width = bits.width();
    boolean fits = width >= Long.SIZE || number >> width == 0 || number >> (width - 1) == -1;
    return fits ? toBits(number, width) : null;
  }

  /** The low bits of a number; any above the 64th are zero. */
  public static BitsValue toBits(long number, int width) {
    Value[] bits = new Value[width];
    for (int i = 0; i < width; i++) {
      bits[i] = BitValue.of(i < Long.SIZE && (number >>> i & 1) != 0);
    }
    return new BitsValue(bits);
  }

  /** A list whose elements need no change keeps its own type. */
  private static @Nullable Value convertList(ListValue list, Type.ListOf type, World world) {
    world.spend(list.size());
    Value[] elements = null;
    for (int i = 0; i < list.size(); i++) {
      Value element = convert(list.get(i), type.element(), world);
      if (element == null) {
        return null;
      }
      if (element != list.get(i)) {
        elements = elements == null ? list.toArray() : elements;
        elements[i] = element;
      }
    }
    return elements == null ? list : new ListValue(type, elements);
  }
}
