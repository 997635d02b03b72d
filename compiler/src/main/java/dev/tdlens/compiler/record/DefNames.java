package dev.tdlens.compiler.record;

/** Gives defs their printed names, which for anonymous ones depend on all that comes before. */
public interface DefNames {
  String nameOf(Def def);
}
