package dev.tdlens.compiler.record;

import dev.tdlens.compiler.release.LanguageTrait;
import org.jspecify.annotations.Nullable;

/** Gives defs their printed names, which for anonymous ones depend on all that comes before. */
public interface DefNames {
  String nameOf(Def def);

  /** What a forward-declared class has since become, if those who derive from it gain by that. */
  default @Nullable Layout completionOf(String className) {
    return null;
  }

  /** Whether the notation has a trait; by default it is the newest release's. */
  default boolean uses(LanguageTrait trait) {
    return true;
  }
}
