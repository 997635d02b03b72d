package dev.tdlens.compiler.record;

import org.jspecify.annotations.Nullable;

/** The {@code ?} value. */
public final class UnsetValue extends Value {
  public static final UnsetValue UNSET = new UnsetValue();

  private UnsetValue() {
    super(0);
  }

  @Override
  public @Nullable Type type() {
    return null;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append('?');
  }
}
