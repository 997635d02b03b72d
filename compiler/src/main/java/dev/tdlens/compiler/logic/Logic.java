package dev.tdlens.compiler.logic;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes atoms, and keeps each condition over them unique. Any thread may use it. */
public final class Logic {
  private static final ThreadLocal<long[]> WORK = ThreadLocal.withInitial(() -> new long[1]);

  /** Some results of late, by their hash. Threads may overwrite each other's. */
  final Combination.@Nullable Step[] recent = new Combination.Step[1 << 13];

  private final AtomicInteger conditions = new AtomicInteger();
  private final Map<String, Condition> opaque = new ConcurrentHashMap<>();
  private final AtomicInteger ranks = new AtomicInteger();

  private final Condition[] bits = new Condition[Long.SIZE];

  public Logic() {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      bits[bit] = atom(Proposition.Kind.BIT, Long.SIZE - 1 - bit, "", null);
    }
  }

  /** A new feature. Conditions stay small when related features are made one after another. */
  public Condition feature(String name) {
    return atom(Proposition.Kind.FEATURE, ranks.incrementAndGet(), name, null);
  }

  /** The atom of this name; the default counts when it is first asked for. */
  public Condition opaque(String name, Proposition.@Nullable Default byDefault) {
    return opaque.computeIfAbsent(name, key -> atom(Proposition.Kind.OPAQUE, 0, key, byDefault));
  }

  /** An unreadable condition that is related to no other. */
  public Condition fresh() {
    return atom(Proposition.Kind.FRESH, ranks.incrementAndGet(), "", null);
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
    return conditions.get();
  }

  private Condition atom(
      Proposition.Kind kind, int rank, String name, Proposition.@Nullable Default byDefault) {
    return new Proposition(this, kind, rank, name, byDefault).node(Condition.TRUE, Condition.FALSE);
  }

  /** Counts a new condition, and gives it a number. */
  int count() {
    return conditions.incrementAndGet();
  }
}
