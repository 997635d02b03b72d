package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.Value;
import org.jspecify.annotations.Nullable;

/** Variables with their values: an immutable list, in which a later binding hides an earlier. */
public final class Bindings {
  public static final Bindings NONE = new Bindings();

  private final @Nullable Variable variable;
  private final @Nullable Value value;
  private final @Nullable Bindings earlier;
  private final int size;
  private final long mask;

  private Bindings() {
    variable = null;
    value = null;
    earlier = null;
    size = 0;
    mask = 0;
  }

  private Bindings(Variable variable, Value value, Bindings earlier) {
    this.variable = variable;
    this.value = value;
    this.earlier = earlier;
    this.size = earlier.size + 1;
    this.mask = earlier.mask | (variable.pending & Pending.VARIABLES);
  }

  public Bindings with(Variable bound, Value to) {
    return new Bindings(bound, to, this);
  }

  /** A substitution of these bindings into one record, or into something outside any. */
  public Substitution into(World world, @Nullable Subject subject) {
    return new Applied(world, subject, false, this);
  }

  /** As {@link #into}, for something outside any record that must be settled now. */
  public Substitution lastChance(World world) {
    return new Applied(world, null, true, this);
  }

  /** A bound value may mention the other variables, as a parameter's default does. */
  private static final class Applied extends RecursiveSubstitution {
    private final Bindings bindings;

    Applied(World world, @Nullable Subject subject, boolean last, Bindings bindings) {
      super(world, subject, last, bindings.mask, bindings.size);
      this.bindings = bindings;
    }

    @Override
    @Nullable Value valueOf(Variable variable) {
      for (Bindings link = bindings; link != null; link = link.earlier) {
        if (link.variable != null && link.value != null && link.variable.is(variable)) {
          return resolve(link.size - 1, link.value);
        }
      }
      return null;
    }
  }
}
