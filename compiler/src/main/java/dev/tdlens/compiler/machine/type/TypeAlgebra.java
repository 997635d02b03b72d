package dev.tdlens.compiler.machine.type;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which inference narrows sets of types. A target has few distinct sets and millions of
 * uses, so every answer is remembered. Any thread may use it.
 */
@SuppressWarnings("EnumOrdinal") // ordinals only tell questions apart, within one run
public final class TypeAlgebra {
  /** A demand on one value. */
  public enum Category {
    INTEGER(type -> type.isInteger() || type.isPointer()),
    FLOATING_POINT(ValueType::isFloatingPoint),
    VECTOR(ValueType::isVector),
    SCALAR(type -> !type.isVector()),
    ANY(type -> true);

    @SuppressWarnings("ImmutableEnumChecker") // the tests are stateless
    private final Predicate<ValueType> test;

    Category(Predicate<ValueType> test) {
      this.test = test;
    }

    boolean admits(ValueType type) {
      return test.test(type);
    }
  }

  /** What is left of two related sets. */
  public record Narrowed(TypeSet first, TypeSet second) {}

  private record Answer(long question, Narrowed sets) {}

  private static final int SLOT_BITS = 16;
  private static final int MEET = 0;
  private static final int IN_MODE = 1;
  private static final int RESTRICT = 2;
  private static final int RELATE = 3;

  private final TypeSystem types;

  /** Threads race on the slots, which is harmless: an answer is immutable and can be made again. */
  private final @Nullable Answer[] answers = new Answer[1 << SLOT_BITS];

  TypeAlgebra(TypeSystem types) {
    this.types = types;
  }

  /** What is left of a set once the value must also be one of the wanted types. */
  public TypeSet meet(TypeSet current, TypeSet wanted) {
    if (current == wanted || wanted.isUnknown()) {
      return current;
    }
    long question = question(MEET, current, wanted.id());
    Narrowed known = recall(question);
    return known != null ? known.first() : remember(question, computeMeet(current, wanted));
  }

  /** What is left of a set in one category; of the legal types if the set is unknown. */
  public TypeSet restrict(TypeSet current, Category category) {
    long question = question(RESTRICT, current, category.ordinal());
    Narrowed known = recall(question);
    if (known != null) {
      return known.first();
    }
    TypeSet start = current.isUnknown() ? types.legal() : current;
    return remember(question, eachMode(start, bits -> types.filter(bits, category::admits)));
  }

  /** What is left of two sets whose values stand in a relation. */
  public Narrowed relate(TypeRelation relation, TypeSet first, TypeSet second) {
    long question = question(RELATE + relation.ordinal(), first, second.id());
    Narrowed known = recall(question);
    return known != null ? known : remember(question, computeRelation(relation, first, second));
  }

  /** The set as it is in one mode, made the default. */
  public TypeSet inMode(TypeSet set, int mode) {
    long question = question(IN_MODE, set, mode);
    Narrowed known = recall(question);
    return known != null ? known.first() : remember(question, types.simple(set.bits(mode)));
  }

  /** The set less the modes in which it has no type. If only the default is left, it is simple. */
  public TypeSet withoutEmptyModes(TypeSet set) {
    if (set.isSettled()) {
      return set;
    }
    @Nullable BitSet[] byMode = types.blank();
    for (int mode = 0; mode < byMode.length; mode++) {
      byMode[mode] = set.mentions(mode) && !set.bits(mode).isEmpty() ? set.bits(mode) : null;
    }
    return types.intern(byMode);
  }

  /** The lowest-numbered type of each mode. */
  public TypeSet firstOf(TypeSet set) {
    return eachMode(set, bits -> types.filter(bits, type -> type.number() == bits.nextSetBit(0)));
  }

  private TypeSet computeMeet(TypeSet current, TypeSet overloaded) {
    TypeSet wanted = eachMode(overloaded, this::expandOverload);
    if (current.isUnknown()) {
      return wanted;
    }
    if (current.means(wanted)) {
      return current;
    }
    @Nullable BitSet[] byMode = types.blank();
    for (int mode = 0; mode < byMode.length; mode++) {
      boolean inherited = wanted.mentions(mode) && current.mentions(HardwareMode.DEFAULT);
      if (current.mentions(mode) || inherited) {
        boolean allowed = wanted.mentions(mode) || wanted.mentions(HardwareMode.DEFAULT);
        byMode[mode] = allowed ? intersect(current.bits(mode), wanted.bits(mode)) : new BitSet();
      }
    }
    return types.intern(byMode);
  }

  /** Replaces an intrinsic's {@code iAny} or its like by the legal types that it covers. */
  private BitSet expandOverload(BitSet bits) {
    BitSet legal = types.legal().bits(HardwareMode.DEFAULT);
    BitSet expanded = new BitSet();
    for (ValueType type : types.typesIn(bits)) {
      switch (type.name()) {
        case "pAny", "iPTRAny" -> {
          expanded.or(types.bitsNamed("iPTR"));
          if (!types.filter(legal, ValueType::isCapability).isEmpty()) {
            expanded.or(types.bitsNamed("cPTR"));
          }
        }
        case "iAny" -> expanded.or(types.filter(legal, ValueType::isInteger));
        case "fAny" -> expanded.or(types.filter(legal, ValueType::isFloatingPoint));
        case "vAny" -> expanded.or(types.filter(legal, ValueType::isVector));
        case "Any" -> expanded.or(types.filter(legal, any -> !any.isPointer() && !any.is("cPTR")));
        default -> expanded.set(type.number());
      }
    }
    return expanded;
  }

  private BitSet intersect(BitSet current, BitSet wanted) {
    BitSet common = (BitSet) current.clone();
    common.and(wanted);
    common.or(throughWildcard(current, wanted, "iPTR", ValueType::isScalarInteger));
    common.or(throughWildcard(current, wanted, "cPTR", ValueType::isCapability));
    return common;
  }

  /**
   * What a pointer wildcard on just one side matches among the other side's remaining types: the
   * type if there is one, the wildcard itself if there are several.
   */
  private BitSet throughWildcard(BitSet a, BitSet b, String name, Predicate<ValueType> covers) {
    BitSet wildcard = types.bitsNamed(name);
    boolean inA = a.intersects(wildcard);
    if (inA == b.intersects(wildcard)) {
      return new BitSet();
    }
    BitSet matched = types.filter(inA ? b : a, covers);
    matched.andNot(inA ? a : b);
    return matched.cardinality() < 2 ? matched : wildcard;
  }

  private Narrowed computeRelation(TypeRelation relation, TypeSet first, TypeSet second) {
    TypeSet left = first.isUnknown() ? restrict(first, relation.firstCategory()) : first;
    TypeSet right = second.isUnknown() ? restrict(second, relation.secondCategory()) : second;
    @Nullable BitSet[] newLeft = types.blank();
    @Nullable BitSet[] newRight = types.blank();
    for (int mode = 0; mode < newLeft.length; mode++) {
      if (left.mentions(mode) || right.mentions(mode)) {
        List<ValueType> a = types.typesIn(left.bits(mode));
        List<ValueType> b = types.typesIn(right.bits(mode));
        if (!relation.narrow(a, b)) {
          return new Narrowed(types.simple(new BitSet()), types.simple(new BitSet()));
        }
        newLeft[mode] = types.filter(left.bits(mode), a::contains);
        newRight[mode] = types.filter(right.bits(mode), b::contains);
      }
    }
    return new Narrowed(types.intern(newLeft), types.intern(newRight));
  }

  private TypeSet eachMode(TypeSet set, UnaryOperator<BitSet> change) {
    @Nullable BitSet[] byMode = types.blank();
    for (int mode = 0; mode < byMode.length; mode++) {
      byMode[mode] = set.mentions(mode) ? change.apply(set.bits(mode)) : null;
    }
    return types.intern(byMode);
  }

  private static long question(int operation, TypeSet set, int argument) {
    return (long) operation << 56 | (long) set.id() << 28 | argument;
  }

  private static int slotOf(long question) {
    return (int) ((question * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
  }

  private @Nullable Narrowed recall(long question) {
    int slot = slotOf(question);
    Answer answer = answers[slot];
    if (answer == null || answer.question != question) {
      answer = answers[slot ^ 1];
    }
    return answer != null && answer.question == question ? answer.sets : null;
  }

  private TypeSet remember(long question, TypeSet set) {
    return remember(question, new Narrowed(set, set)).first();
  }

  private Narrowed remember(long question, Narrowed sets) {
    int slot = slotOf(question);
    if (answers[slot] != null) {
      answers[slot ^ 1] = answers[slot];
    }
    answers[slot] = new Answer(question, sets);
    return sets;
  }
}
