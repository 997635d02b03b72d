package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.logic.circuit.Circuit;
import dev.tdlens.compiler.logic.circuit.FloatFormat;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Valuation;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What a node yields or does. A vector has only the lanes of its first 64 bits: all the operations
 * that have a meaning treat every lane alike.
 *
 * @param lanes the lanes of a value, or the parts of an effect
 */
public record Datum(Kind kind, ValueType type, List<PartialBits> lanes) {
  /** A value or an effect. */
  public enum Kind {
    VALUE,
    /** Its parts are the number of bytes, the address, and the first bytes in their order. */
    STORE,
    /** Its parts are whether it is taken, and the target. */
    BRANCH
  }

  public static Datum of(ValueType type, List<PartialBits> lanes) {
    return new Datum(Kind.VALUE, type, lanes);
  }

  public static Datum of(ValueType type, Wire scalar) {
    return of(type, List.of(PartialBits.of(scalar)));
  }

  /** A value with as many lanes as a type needs. */
  public static Datum build(ValueType type, IntFunction<PartialBits> lane) {
    int count = Math.min(Math.max(1, type.lanes()), Long.SIZE / Math.max(8, laneWidth(type)));
    List<PartialBits> lanes = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      lanes.add(lane.apply(i));
    }
    return of(type, lanes);
  }

  public static Datum unknown(Circuit circuit, ValueType type) {
    return build(type, lane -> PartialBits.unknown(circuit, laneWidth(type)));
  }

  /** A pointer or a label counts as 64 bits. */
  public static int laneWidth(ValueType type) {
    int bits = type.scalar().bits();
    if (bits > Long.SIZE) {
      throw new NoMeaning(type + " is wider than 64 bits");
    }
    return bits == 0 ? Long.SIZE : bits;
  }

  /** Whether the type's bits lie in a register as they do in memory, which those of i1 need not. */
  public static boolean isPlain(ValueType type) {
    return type.isPointer()
        || ((type.isInteger() || type.isFloatingPoint()) && type.scalar().bits() % 8 == 0);
  }

  public PartialBits first() {
    return lanes.get(0);
  }

  /** A lane, which is unknown if it is not among the first. */
  public PartialBits lane(int index) {
    return index < lanes.size()
        ? lanes.get(index)
        : new PartialBits(first().bits(), first().known().constant(0));
  }

  /** The first 64 bits of the register that holds the value. */
  public PartialBits word() {
    if (kind != Kind.VALUE || !isPlain(type)) {
      throw new NoMeaning("the bits of " + type + " in a register are not known");
    }
    PartialBits word = first().resize(Long.SIZE);
    for (int i = 1; i < lanes.size() && i * first().width() < Long.SIZE; i++) {
      word = word.withField(i * first().width(), lanes.get(i));
    }
    return word;
  }

  /** The value of a type that starts with some bits. */
  public static Datum ofWord(ValueType type, PartialBits word) {
    if (!isPlain(type)) {
      throw new NoMeaning("the bits of " + type + " in a register are not known");
    }
    return build(type, lane -> word.field(lane * laneWidth(type), laneWidth(type)));
  }

  /**
   * The same register, read as another type. An integer may change its width, and is unknown above
   * its own. Other types may be held in a wider format, so their sizes must agree.
   */
  public Datum as(ValueType other) {
    if (other == type && kind == Kind.VALUE) {
      return this;
    } else if (isAddress(type) && isAddress(other) && kind == Kind.VALUE) {
      return of(other, List.of(first().resize(laneWidth(other))));
    } else if (type.bits() != other.bits() || type.isScalableVector() != other.isScalableVector()) {
      throw new NoMeaning("a register is used as both " + type + " and " + other);
    }
    return ofWord(other, word());
  }

  private static boolean isAddress(ValueType type) {
    return type.isPointer() || (type.isScalarInteger() && type.bits() > 1);
  }

  /** This in the form of another, so that their lanes can be compared. */
  public Datum like(Datum other) {
    if (kind != other.kind) {
      throw new NoMeaning("the source and the result have different kinds of effect");
    }
    return kind == Kind.VALUE ? as(other.type) : this;
  }

  public Datum map(UnaryOperator<PartialBits> change) {
    return new Datum(kind, type, lanes.stream().map(change).toList());
  }

  /** Joins each lane with that of another datum of the same form. */
  public Datum zip(Datum other, BinaryOperator<PartialBits> join) {
    List<PartialBits> joined = new ArrayList<>();
    for (int i = 0; i < Math.max(lanes.size(), other.lanes.size()); i++) {
      joined.add(join.apply(lane(i), other.lane(i)));
    }
    return new Datum(kind, type, joined);
  }

  /** Whether a mask, made for each lane and that of another datum, has any bit set. */
  public Wire any(Datum other, BiFunction<PartialBits, PartialBits, Wire> mask) {
    Wire found = mask.apply(first(), other.first()).equalTo(0).not();
    for (int i = 1; i < lanes.size(); i++) {
      found = found.or(mask.apply(lane(i), other.lane(i)).equalTo(0).not());
    }
    return found;
  }

  /** The value for some inputs. A hexadecimal digit that is not wholly known is a question mark. */
  public String show(Valuation inputs) {
    return show(inputs, this);
  }

  /** The same, with the address of a store or a branch only if that of another datum differs. */
  public String show(Valuation inputs, Datum other) {
    if (kind == Kind.VALUE) {
      return showLanes(inputs);
    }
    PartialBits address = lanes.get(1);
    PartialBits rival = other.lanes.get(1);
    long known = inputs.get(address.known()) & inputs.get(rival.known());
    boolean apart = ((inputs.get(address.bits()) ^ inputs.get(rival.bits())) & known) != 0;
    String where = apart ? " to " + show(address, inputs) : "";
    if (kind == Kind.BRANCH) {
      return inputs.holds(first().bits()) ? "a branch" + where : "no branch";
    }
    long bytes = inputs.get(first().bits());
    return "a store of %s in %d byte%s%s"
        .formatted(show(lanes.get(2), inputs), bytes, bytes == 1 ? "" : "s", where);
  }

  private String showLanes(Valuation inputs) {
    int count = lanes.size();
    while (count > 1 && inputs.get(lanes.get(count - 1).known()) == 0) {
      count--;
    }
    String all =
        lanes.stream()
            .limit(count)
            .map(lane -> show(lane, inputs))
            .collect(Collectors.joining(", "));
    boolean more = type.lanes() > count || type.isScalableVector();
    return type.isVector() ? "<" + all + (more ? ", ...>" : ">") : all;
  }

  private String show(PartialBits lane, Valuation inputs) {
    long bits = inputs.get(lane.bits());
    long unknown = ~inputs.get(lane.known()) & -1L >>> -lane.width();
    if (kind == Kind.VALUE && unknown == 0 && FloatNodes.hasFormat(type)) {
      double real = FloatFormat.ofWidth(lane.width()).decode(bits);
      return lane.width() == Long.SIZE ? Double.toString(real) : Float.toString((float) real);
    } else if (inputs.get(lane.known()) == 0) {
      return "?";
    } else if (unknown == 0 && bits >= 0 && bits < 10) {
      return Long.toString(bits);
    }
    StringBuilder digits = new StringBuilder();
    for (int at = 0; at < Long.SIZE && (bits | unknown) >>> at != 0; at += 4) {
      digits.append(
          (unknown >>> at & 15) != 0 ? '?' : Character.forDigit((int) (bits >>> at & 15), 16));
    }
    return "0x" + digits.reverse();
  }
}
