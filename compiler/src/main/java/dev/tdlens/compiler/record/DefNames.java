package dev.tdlens.compiler.record;

import dev.tdlens.compiler.release.LanguageTrait;

/** Gives defs their printed names, which for anonymous ones depend on all that comes before. */
public interface DefNames {
  String nameOf(Def def);

  /** Whether the notation has a trait; by default it is the newest release's. */
  default boolean uses(LanguageTrait trait) {
    return true;
  }
}
