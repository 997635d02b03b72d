package dev.tdlens.compiler.record;

import org.jspecify.annotations.Nullable;

/**
 * An immutable TableGen value. Equality is structural and ignores where a value was written; a
 * {@link Def} equals only itself.
 *
 * <p>The classes of this package are the finished values. Evaluation adds others for expressions
 * that still wait for a variable; in a def they survive only in {@code field} declarations and in
 * single bits.
 */
public abstract class Value {
  /** What the value still waits for: zero when finished, else a mask that evaluation defines. */
  public final long pending;

  protected Value(long pending) {
    this.pending = pending;
  }

  /** The value's type; {@code ?} has none. */
  public abstract @Nullable Type type();

  /** Writes the value as {@code llvm-tblgen} prints it. */
  public abstract void appendTo(StringBuilder out, DefNames names);

  public final String toText(DefNames names) {
    StringBuilder out = new StringBuilder();
    appendTo(out, names);
    return out.toString();
  }

  /** The value's text without the numbers of anonymous records, fit for cached messages. */
  @Override
  public final String toString() {
    return toText(Def::name);
  }

  /** The union of what some values wait for. */
  protected static long pendingOf(Value[] values) {
    long pending = 0;
    for (Value value : values) {
      pending |= value.pending;
    }
    return pending;
  }

  protected static void appendAll(StringBuilder out, Value[] values, DefNames names) {
    for (int i = 0; i < values.length; i++) {
      values[i].appendTo(i == 0 ? out : out.append(", "), names);
    }
  }
}
