package dev.tdlens.compiler.record;

/** Gives defs their printed names, which for anonymous ones depend on all that comes before. */
public interface DefNames {
  String nameOf(Def def);

  /** Whether the name on a dag's operator is printed with its {@code $}. */
  default boolean marksOperatorNames() {
    return true;
  }
}
