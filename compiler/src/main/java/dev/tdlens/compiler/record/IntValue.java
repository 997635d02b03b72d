package dev.tdlens.compiler.record;

/** A 64-bit integer. */
public final class IntValue extends Value {
  private static final int LOWEST_SHARED = -128;
  private static final IntValue[] SHARED = new IntValue[2048];

  static {
    for (int i = 0; i < SHARED.length; i++) {
      SHARED[i] = new IntValue(i + LOWEST_SHARED);
    }
  }

  private final long value;

  private IntValue(long value) {
    super(0);
    this.value = value;
  }

  public static IntValue of(long value) {
    boolean shared = value >= LOWEST_SHARED && value < LOWEST_SHARED + SHARED.length;
    return shared ? SHARED[(int) value - LOWEST_SHARED] : new IntValue(value);
  }

  public long value() {
    return value;
  }

  @Override
  public Type type() {
    return Type.INT;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append(value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof IntValue that && value == that.value;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value);
  }
}
