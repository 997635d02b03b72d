package dev.tdlens.compiler.record;

import java.util.Arrays;
import java.util.OptionalLong;

/** A row of bits, least significant first. Each is a bit, {@code ?} or a reference. */
public final class BitsValue extends Value {
  private final Value[] bits;

  /** Takes ownership of the array. */
  public BitsValue(Value[] bits) {
    super(0, 1, bits);
    this.bits = bits;
  }

  public int width() {
    return bits.length;
  }

  public Value get(int index) {
    return bits[index];
  }

  /** A copy of the bits. */
  public Value[] toArray() {
    return Value.copyOf(bits);
  }

  /** The bits as a number, if all are known and there are at most 64. */
  public OptionalLong toLong() {
    if (bits.length > Long.SIZE) {
      return OptionalLong.empty();
    }
    long number = 0;
    for (int i = 0; i < bits.length; i++) {
      if (!(bits[i] instanceof BitValue bit)) {
        return OptionalLong.empty();
      }
      number |= bit.value() ? 1L << i : 0;
    }
    return OptionalLong.of(number);
  }

  @Override
  public Type type() {
    return new Type.Bits(bits.length);
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append("{ ");
    for (int i = bits.length - 1; i >= 0; i--) {
      bits[i].appendTo(out, names);
      out.append(i > 0 ? ", " : "");
    }
    out.append(" }");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BitsValue that && Arrays.equals(bits, that.bits);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bits);
  }
}
