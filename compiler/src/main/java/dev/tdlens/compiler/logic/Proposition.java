package dev.tdlens.compiler.logic;

import org.jspecify.annotations.Nullable;

/** One variable of a {@link Condition}. Atoms are ordered alike whatever was asked before. */
public final class Proposition {
  /** What an atom stands for, in the order in which conditions test the kinds. */
  public enum Kind {
    /** A subtarget feature is switched on. */
    FEATURE,
    /** C++ that cannot be read, but means the same wherever its name stands. */
    OPAQUE,
    /** A bit of the immediate under test. */
    BIT,
    /** The outcome of one evaluation of unreadable C++. */
    FRESH;

    public boolean isUnreadable() {
      return this == OPAQUE || this == FRESH;
    }
  }

  /** The value that a sample run gives an unreadable atom unless it is told otherwise. */
  public record Default(Condition value, String reason) {}

  final Logic logic;
  private final Kind kind;
  private final int rank;
  private final String name;
  private final @Nullable Default byDefault;
  private final NodeTable nodes;

  Proposition(Logic logic, Kind kind, int rank, String name, @Nullable Default byDefault) {
    this.logic = logic;
    this.kind = kind;
    this.rank = rank;
    this.name = name;
    this.byDefault = byDefault;
    nodes = new NodeTable(this);
  }

  public Kind kind() {
    return kind;
  }

  /** A feature's {@code -mattr} name, or the C++ that could not be read. */
  public String name() {
    return name;
  }

  /** For a bit of the immediate, its place counted from the least significant. */
  public int bit() {
    return Long.SIZE - 1 - rank;
  }

  /** Whether something better than ignorance speaks for its default. */
  public boolean hasReasonedDefault() {
    return byDefault != null;
  }

  public Default byDefault() {
    return byDefault != null ? byDefault : new Default(Condition.FALSE, "its C++ cannot be read");
  }

  Condition node(Condition high, Condition low) {
    return nodes.node(high, low);
  }

  boolean precedes(Proposition other) {
    if (kind != other.kind) {
      return kind.compareTo(other.kind) < 0;
    }
    return rank != other.rank ? rank < other.rank : name.compareTo(other.name) < 0;
  }
}
