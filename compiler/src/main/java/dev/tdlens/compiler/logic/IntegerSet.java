package dev.tdlens.compiler.logic;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * A set of signed 64-bit integers, such as the constants that a predicate accepts. Which ones it
 * holds may depend on features and on unreadable code; every answer other than {@code UNKNOWN} is
 * proven for all such code.
 *
 * @param membership over the bits of an integer, and those other atoms
 */
public record IntegerSet(Logic logic, Condition membership) {
  public IntegerSet and(IntegerSet other) {
    return when(other.membership);
  }

  public IntegerSet or(IntegerSet other) {
    return new IntegerSet(logic, membership.or(other.membership));
  }

  public IntegerSet minus(IntegerSet other) {
    return when(other.membership.not());
  }

  /** This set in the subtargets where a condition holds, and empty in the others. */
  public IntegerSet when(Condition condition) {
    return new IntegerSet(logic, membership.and(condition));
  }

  /** The members from one value to another. */
  public IntegerSet between(long least, long greatest) {
    return when(isBetween(least, greatest));
  }

  private Condition isBetween(long least, long greatest) {
    return isBeyond(least, false).or(isBeyond(greatest, true)).not();
  }

  /**
   * Where the integer is greater than a bound, or less than it. The highest bit that differs
   * decides.
   */
  private Condition isBeyond(long bound, boolean above) {
    Condition beyond = Condition.FALSE;
    for (int place = 0; place < Long.SIZE; place++) {
      boolean set = (bound >>> place & 1) != 0;
      boolean raises = set == (place == Long.SIZE - 1);
      Condition differs = set ? logic.bit(place).not() : logic.bit(place);
      beyond = differs.choose(Condition.of(raises == above), beyond);
    }
    return beyond;
  }

  /** True only if it is empty in every subtarget. */
  public boolean isEmpty() {
    return membership.isFalse();
  }

  /** Whether no unreadable code has a say in it. */
  public boolean isExact() {
    return membership.isReadable();
  }

  /** {@code YES} in every subtarget; {@code NO} in at least one. */
  public Verdict isSubsetOf(IntegerSet other) {
    return membership.implies(other.membership);
  }

  /** {@code YES} or {@code NO} only where all subtargets agree. */
  public Verdict contains(long value) {
    Condition where = whereContains(value);
    return where.isTrue() ? Verdict.YES : where.isFalse() ? Verdict.NO : Verdict.UNKNOWN;
  }

  /** Whether it holds a value, given the atoms that are not its bits. */
  public boolean contains(long value, Predicate<Proposition> others) {
    return membership.holds(
        atom ->
            atom.kind() == Proposition.Kind.BIT
                ? (value >>> atom.bit() & 1) != 0
                : others.test(atom));
  }

  /** No member is less than the first of these, or greater than the second. */
  public long[] bounds() {
    if (!BitFunction.isOfBitsAlone(membership)) {
      return new long[] {Long.MIN_VALUE, Long.MAX_VALUE};
    }
    BitFunction test = new BitFunction(List.of(membership));
    return new long[] {test.acceptedNear(Long.MIN_VALUE), test.acceptedNear(Long.MAX_VALUE)};
  }

  /** The subtargets in which it holds a value. */
  public Condition whereContains(long value) {
    return membership.given(Proposition.Kind.BIT, bit -> (value >>> bit.bit() & 1) != 0);
  }

  /** The member nearest to zero, among those that some subtarget surely has. */
  public OptionalLong example() {
    OptionalLong found = nearestToZero(membership.surely());
    // The search may have outgrown its limit, and then ends on any value.
    return found.isPresent() && whereContains(found.getAsLong()).surely().isFalse()
        ? OptionalLong.empty()
        : found;
  }

  /** As {@link #example}, or else a value that unreadable code alone could rule out. */
  public OptionalLong likelyExample() {
    OptionalLong sure = example();
    return sure.isPresent() ? sure : nearestToZero(membership);
  }

  private OptionalLong nearestToZero(Condition members) {
    Condition sign = logic.bit(Long.SIZE - 1);
    OptionalLong above = extreme(members.and(sign.not()), false);
    OptionalLong below = extreme(members.and(sign), true);
    boolean negative =
        above.isEmpty() || (below.isPresent() && ~below.getAsLong() < above.getAsLong() - 1);
    return negative ? below : above;
  }

  /** The greatest or least member, with all bits read as unsigned. */
  private OptionalLong extreme(Condition members, boolean greatest) {
    if (members.isFalse()) {
      return OptionalLong.empty();
    }
    Condition left = members.without(Proposition.Kind.FEATURE).without(Proposition.Kind.OPAQUE);
    long value = greatest ? -1 : 0;
    for (Map.Entry<Proposition, Boolean> step : left.first(greatest).entrySet()) {
      if (step.getKey().kind() == Proposition.Kind.BIT && step.getValue() != greatest) {
        value ^= 1L << step.getKey().bit();
      }
    }
    return OptionalLong.of(value);
  }

  /** The values that it may hold in some subtarget, in words: {@code -8..7}. */
  public String describe() {
    Condition all =
        membership
            .without(Proposition.Kind.FEATURE)
            .without(Proposition.Kind.OPAQUE)
            .without(Proposition.Kind.FRESH);
    if (all.isConstant()) {
      return all.isTrue() ? "any value" : "no value";
    } else if (!all.isReadable()) {
      return "a set that is too complex to describe";
    }
    Condition sign = logic.bit(Long.SIZE - 1);
    Condition negative = all.and(sign);
    Condition others = all.and(sign.not());
    long least = extreme(negative.isFalse() ? others : negative, false).orElseThrow();
    long greatest = extreme(others.isFalse() ? negative : others, true).orElseThrow();
    if (least == greatest) {
      return Long.toString(least);
    }
    Condition grid = isBetween(least, greatest);
    int zeros = 0;
    for (; all.and(logic.bit(zeros)).isFalse(); zeros++) {
      grid = grid.and(logic.bit(zeros).not());
    }
    String range = least + ".." + greatest + (zeros == 0 ? "" : " in steps of " + (1L << zeros));
    return grid == all ? range : withHoles(range, grid.and(all.not()));
  }

  private String withHoles(String range, Condition holes) {
    long hole = extreme(holes, false).orElseThrow();
    return hole == extreme(holes, true).orElseThrow()
        ? range + " without " + hole
        : "some of " + range;
  }
}
