package dev.tdlens.compiler.logic;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A function of one 64-bit integer, such as a test of an immediate or a transform of it.
 *
 * @param bits the bits of its value, the least significant first; each depends on nothing but the
 *     bits of the argument
 */
public record BitFunction(List<Condition> bits) {
  /** Builds something for a decision on one bit of the argument. */
  public interface Decision<T> {
    T on(int place, T ifSet, T ifClear);
  }

  /** The test that accepts what a condition accepts in every subtarget of some. */
  public static BitFunction surely(Condition test, Condition subtargets) {
    return new BitFunction(
        List.of(isOfBitsAlone(test) ? test : somewhere(test.not(), subtargets).not()));
  }

  /** The test that accepts what a condition may accept in any subtarget of some. */
  public static BitFunction possibly(Condition test, Condition subtargets) {
    return new BitFunction(List.of(somewhere(test, subtargets)));
  }

  /** The function with some bits, if they are the same in all of some subtargets. */
  public static Optional<BitFunction> exactly(List<Condition> bits, Condition subtargets) {
    List<Condition> set = bits.stream().map(bit -> somewhere(bit, subtargets)).toList();
    for (int i = 0; i < bits.size(); i++) {
      if (set.get(i) != bits.get(i)
          && set.get(i) != somewhere(bits.get(i).not(), subtargets).not()) {
        return Optional.empty();
      }
    }
    return Optional.of(new BitFunction(set));
  }

  /** Whether no feature and no unreadable code has a say in a test. */
  static boolean isOfBitsAlone(Condition test) {
    Proposition first = test.atom;
    return first == null || (first.kind() == Proposition.Kind.BIT && test.isReadable());
  }

  private static Condition somewhere(Condition test, Condition subtargets) {
    if (isOfBitsAlone(test)) {
      return test;
    }
    return test.and(subtargets)
        .without(Proposition.Kind.FRESH)
        .without(Proposition.Kind.OPAQUE)
        .without(Proposition.Kind.FEATURE);
  }

  public long apply(long argument) {
    long value = 0;
    for (int i = 0; i < bits.size(); i++) {
      Condition at = bits.get(i);
      for (Proposition atom = at.atom; atom != null; atom = at.atom) {
        at = at.given(atom, (argument >>> atom.bit() & 1) != 0);
      }
      value |= at.isTrue() ? 1L << i : 0;
    }
    return value;
  }

  /** For a test that accepts anything at all: a value that it accepts, much like a given one. */
  public long acceptedNear(long wish) {
    long value = wish;
    Condition at = bits.get(0);
    for (Proposition atom = at.atom; atom != null; atom = at.atom) {
      if (at.given(atom, (value >>> atom.bit() & 1) != 0).isFalse()) {
        value ^= 1L << atom.bit();
      }
      at = at.given(atom, (value >>> atom.bit() & 1) != 0);
    }
    return value;
  }

  /** For a test that accepts anything at all: the value that it accepts, if there is only one. */
  public OptionalLong onlyAccepted() {
    long least = acceptedNear(0);
    return least == acceptedNear(-1) ? OptionalLong.of(least) : OptionalLong.empty();
  }

  /** Rebuilds each bit of the value from decisions. One that is shared is built once. */
  public <T> List<T> rebuild(T one, T zero, Decision<T> decision) {
    Map<Condition, T> built = new HashMap<>(Map.of(Condition.TRUE, one, Condition.FALSE, zero));
    return bits.stream().map(bit -> rebuild(bit, decision, built)).toList();
  }

  private static <T> T rebuild(Condition at, Decision<T> decision, Map<Condition, T> built) {
    T result = built.get(at);
    if (result == null) {
      Proposition atom = Objects.requireNonNull(at.atom);
      T ifSet = rebuild(at.given(atom, true), decision, built);
      result = decision.on(atom.bit(), ifSet, rebuild(at.given(atom, false), decision, built));
      built.put(at, result);
    }
    return result;
  }
}
