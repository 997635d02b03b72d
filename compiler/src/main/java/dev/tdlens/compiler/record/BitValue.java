package dev.tdlens.compiler.record;

/** A single bit. */
public final class BitValue extends Value {
  public static final BitValue ZERO = new BitValue();
  public static final BitValue ONE = new BitValue();

  private BitValue() {
    super(0);
  }

  public static BitValue of(boolean set) {
    return set ? ONE : ZERO;
  }

  public boolean value() {
    return this == ONE;
  }

  @Override
  public Type type() {
    return Type.BIT;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append(value() ? '1' : '0');
  }
}
