package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import org.jspecify.annotations.Nullable;

/** A substitution whose values may mention each other. Each is worked out once, when needed. */
abstract class RecursiveSubstitution extends Substitution {
  private static final Value IN_PROGRESS = new Variable("", Type.BIT);

  private final int count;
  private @Nullable Value @Nullable [] results;
  private int cycles;

  RecursiveSubstitution(
      World world, @Nullable Subject subject, boolean last, long variables, int count) {
    super(world, subject, last, variables);
    this.count = count;
  }

  /** The value at a place with this substitution applied; null when it is met inside itself. */
  final @Nullable Value resolve(int place, Value value) {
    if (!affects(value)) {
      return value;
    }
    if (results == null) {
      results = new Value[count];
    }
    @Nullable Value[] known = results;
    if (known[place] == IN_PROGRESS) {
      cycles++;
      return null;
    }
    if (known[place] == null) {
      known[place] = IN_PROGRESS;
      Value result = null;
      try {
        result = apply(value);
      } finally {
        known[place] = result;
      }
    }
    return known[place];
  }

  @Override
  final int cyclesMet() {
    return cycles;
  }
}
