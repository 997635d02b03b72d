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
  private static final int CHARACTERS_IN_A_PART = 32;

  /** What the value still waits for: zero when finished, else a mask that evaluation defines. */
  public final long pending;

  /**
   * How many values this one has when written out as a tree, or {@link Integer#MAX_VALUE}. Long
   * text counts as several.
   */
  public final int weight;

  /** A value without parts. */
  protected Value(long pending) {
    this.pending = pending;
    this.weight = 1;
  }

  /** A finished value that is written as some text. */
  protected Value(@Nullable String text) {
    this.pending = 0;
    this.weight = 1 + weightOf(text);
  }

  static int weightOf(@Nullable String text) {
    return text == null ? 0 : text.length() / CHARACTERS_IN_A_PART;
  }

  /** A value that waits for all that its parts wait for, besides its own share. */
  protected Value(long ownPending, int ownWeight, Value[] parts) {
    long waiting = ownPending;
    long total = ownWeight;
    for (Value part : parts) {
      waiting |= part.pending;
      total += part.weight;
    }
    this.pending = waiting;
    this.weight = (int) Math.min(total, Integer.MAX_VALUE);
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

  /**
   * Copies an array. The quick compiler leaves {@code clone} to the runtime, at many times the
   * cost.
   */
  public static Value[] copyOf(Value[] values) {
    Value[] copy = new Value[values.length];
    System.arraycopy(values, 0, copy, 0, values.length);
    return copy;
  }

  protected static void appendAll(StringBuilder out, Value[] values, DefNames names) {
    for (int i = 0; i < values.length; i++) {
      values[i].appendTo(i == 0 ? out : out.append(", "), names);
    }
  }
}
