package dev.tdlens.compiler.lowering.logic;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes atoms, and keeps each condition over them unique. Any thread may use it. */
public final class Logic {
  private static final ThreadLocal<long[]> WORK = ThreadLocal.withInitial(() -> new long[1]);

  private final Map<Triple, Condition> unique = new ConcurrentHashMap<>();
  private final Map<String, Condition> opaque = new ConcurrentHashMap<>();
  private final AtomicInteger ranks = new AtomicInteger();

  private final Condition[] bits = new Condition[Long.SIZE];

  public Logic() {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      bits[bit] = atom(Atom.Kind.BIT, Long.SIZE - 1 - bit, "", null);
    }
  }

  /** A new feature. Conditions stay small when related features are made one after another. */
  public Condition feature(String name) {
    return atom(Atom.Kind.FEATURE, ranks.incrementAndGet(), name, null);
  }

  /** The atom of this name; the default counts when it is first asked for. */
  public Condition opaque(String name, Atom.@Nullable Default byDefault) {
    return opaque.computeIfAbsent(name, key -> atom(Atom.Kind.OPAQUE, 0, key, byDefault));
  }

  /** An unreadable condition that is related to no other. */
  public Condition fresh() {
    return atom(Atom.Kind.FRESH, ranks.incrementAndGet(), "", null);
  }

  /** A bit of the immediate under test, from the least significant. */
  public Condition bit(int place) {
    return bits[place];
  }

  /** How many steps this thread has spent on combining conditions. */
  public static long work() {
    return WORK.get()[0];
  }

  static void spend(int steps) {
    WORK.get()[0] += steps;
  }

  /** How many conditions are held. None is ever dropped. */
  public int size() {
    return unique.size();
  }

  private Condition atom(Atom.Kind kind, int rank, String name, Atom.@Nullable Default byDefault) {
    return node(new Atom(this, kind, rank, name, byDefault), Condition.TRUE, Condition.FALSE);
  }

  Condition node(Atom atom, Condition high, Condition low) {
    if (high == low) {
      return high;
    }
    Triple key = new Triple(atom, high, low);
    Condition known = unique.get(key);
    if (known != null) {
      return known;
    }
    Condition made = new Condition(atom, high, low);
    known = unique.putIfAbsent(key, made);
    return known != null ? known : made;
  }
}
