package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Puts an {@link Encoding} together, from its least significant bit up. */
final class EncodingBuilder {
  private final BitSet known = new BitSet();
  private final BitSet ones = new BitSet();
  private final BitSet unset = new BitSet();
  private final List<Encoding.Slice> slices = new ArrayList<>();
  private int width;

  /** Adds the next bit. One that is an unfinished expression is just open. */
  void add(Value bit) {
    if (bit instanceof BitValue fixed) {
      known.set(width);
      ones.set(width, fixed.value());
    } else if (bit == UnsetValue.UNSET) {
      unset.set(width);
    } else {
      FieldBit source = FieldBit.of(bit);
      if (source != null) {
        extend(source);
      }
    }
    width++;
  }

  private void extend(FieldBit source) {
    Encoding.Slice last = slices.isEmpty() ? null : slices.get(slices.size() - 1);
    if (last != null
        && last.position() + last.width() == width
        && last.offset() + last.width() == source.index()
        && last.name().equals(source.field())) {
      slices.set(
          slices.size() - 1,
          new Encoding.Slice(last.name(), last.offset(), last.position(), last.width() + 1, false));
    } else {
      slices.add(new Encoding.Slice(source.field(), source.index(), width, 1, false));
    }
  }

  void addOperand(String name, int offset, int bits, boolean hasEncoder) {
    slices.add(new Encoding.Slice(name, offset, width, bits, hasEncoder));
    width += bits;
  }

  Encoding build(EncodingStyle.Source source, Instruction instruction, boolean isVariable) {
    BitPattern fixed = new BitPattern(width, number(known), number(ones));
    return new Encoding(
        source.def(),
        source.mode(),
        instruction,
        fixed,
        List.copyOf(slices),
        number(unset),
        isVariable);
  }

  private static BigInteger number(BitSet bits) {
    byte[] lowFirst = bits.toByteArray();
    byte[] highFirst = new byte[lowFirst.length];
    for (int i = 0; i < lowFirst.length; i++) {
      highFirst[lowFirst.length - 1 - i] = lowFirst[i];
    }
    return new BigInteger(1, highFirst);
  }
}
