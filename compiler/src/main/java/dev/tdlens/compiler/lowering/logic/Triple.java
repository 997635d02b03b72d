package dev.tdlens.compiler.lowering.logic;

/** A hash key of three objects that are compared by identity. */
final class Triple {
  private final Object first;
  private final Object second;
  private final Object third;

  Triple(Object first, Object second, Object third) {
    this.first = first;
    this.second = second;
    this.third = third;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Triple that
        && first == that.first
        && second == that.second
        && third == that.third;
  }

  @Override
  public int hashCode() {
    return (System.identityHashCode(first) * 31 + System.identityHashCode(second)) * 31
        + System.identityHashCode(third);
  }
}
