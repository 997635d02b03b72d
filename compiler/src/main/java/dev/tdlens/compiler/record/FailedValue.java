package dev.tdlens.compiler.record;

import org.jspecify.annotations.Nullable;

/**
 * Stands where evaluation failed. The error has been reported, so whatever meets this value, or one
 * that contains it, gives up in silence.
 */
public final class FailedValue extends Value {
  /** The share of {@link Value#pending} that marks a value with a failed part. */
  public static final long MARK = 1;

  public static final FailedValue FAILED = new FailedValue();

  private FailedValue() {
    super(MARK);
  }

  public static boolean taints(Value value) {
    return (value.pending & MARK) != 0;
  }

  @Override
  public @Nullable Type type() {
    return null;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append("<error>");
  }
}
