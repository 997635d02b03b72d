package dev.tdlens.compiler.query;

import java.util.List;
import java.util.Map;

/**
 * The answers that one revision leaves to the next. It never changes, so any number of revisions
 * may start from it, on any threads.
 */
public final class Memory {
  /** What comes before the first revision. */
  public static final Memory EMPTY = new Memory(Map.of());

  /** An answer, and those that it was worked out from, in the order of asking. */
  record Derivation(Answer answer, List<Answer> reads) {}

  final Map<Question<?>, Derivation> derivations;

  Memory(Map<Question<?>, Derivation> derivations) {
    this.derivations = derivations;
  }
}
