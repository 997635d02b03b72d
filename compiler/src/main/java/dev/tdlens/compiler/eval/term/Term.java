package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import org.jspecify.annotations.Nullable;

/** An expression that cannot be finished yet. It always has a type. */
public abstract class Term extends Value {
  static final Value[] NO_PARTS = {};

  Term(long ownPending, Value[] parts) {
    super(ownPending | Pending.TERM, 1, parts);
  }

  @Override
  public abstract Type type();

  /** The term after a substitution; itself if nothing changed. */
  abstract Value rewrite(Substitution substitution);

  /** The values inside. The array must not be changed. */
  abstract Value[] parts();

  /**
   * A term that a class may use in many places. It remembers the last substitution's result, so
   * that shared terms cost once and stay shared. Forks never touch these fields, so only one thread
   * does.
   */
  abstract static class Shared extends Term {
    long rewrittenBy;
    @Nullable Value rewritten;

    Shared(long ownPending, Value[] parts) {
      super(ownPending, parts);
    }
  }
}
