package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code Inst} field says. Bits count from the least significant, however the target
 * numbers them.
 *
 * @param def the def with the field: the instruction, or an {@code InstructionEncoding} for it
 * @param mode the {@code HwMode} in which it holds; null for all
 * @param slices the runs of bits that come from operands, lowest first
 * @param unset a mask of the bits that are {@code ?}
 * @param isVariable whether it is written as a dag, whose length is its own and not {@code Size}
 */
public record Encoding(
    Def def,
    @Nullable Def mode,
    Instruction instruction,
    BitPattern fixed,
    List<Slice> slices,
    BigInteger unset,
    boolean isVariable) {

  /**
   * Neighbouring bits of a field or an operand, and their place in the word.
   *
   * @param name the field's name; in a dag, the operand's without the {@code $}
   * @param offset the first of the operand's bits
   * @param hasEncoder whether a dag names a function that works the bits out
   */
  public record Slice(String name, int offset, int position, int width, boolean hasEncoder) {}

  public int width() {
    return fixed.width();
  }

  /** How many low bits hold all that is not zero or unset. */
  public int usedWidth() {
    int used = width();
    while (used > 0 && (fixed.digit(used - 1) == '0' || unset.testBit(used - 1))) {
      used--;
    }
    return used;
  }

  /** Whether it says nothing at all, as in an instruction that is never emitted. */
  public boolean isBlank() {
    return unset.bitCount() == width();
  }

  /** A mask of the bits of a field or an operand that are in the word. */
  public BigInteger placedBitsOf(String name) {
    BigInteger placed = BigInteger.ZERO;
    for (Slice slice : slices) {
      if (slice.name.equals(name)) {
        placed = placed.or(BitPattern.mask(slice.width).shiftLeft(slice.offset));
      }
    }
    return placed;
  }

  /** The number of bits that are emitted and decoded; 0 if {@code Size} does not tell. */
  public int length() {
    if (isVariable) {
      return width();
    }
    long size = def.find("Size") instanceof IntValue bytes ? bytes.value() : 0;
    return size > 0 && size <= Short.MAX_VALUE ? (int) size * Byte.SIZE : 0;
  }

  /** A mask of the bits whose wrong value the disassembler forgives. */
  public BigInteger softFail() {
    BigInteger forgiven = BigInteger.ZERO;
    if (!isVariable && def.find("SoftFail") instanceof BitsValue bits) {
      for (int i = 0; i < bits.width(); i++) {
        forgiven = bits.get(i) == BitValue.ONE ? forgiven.setBit(i) : forgiven;
      }
    }
    return forgiven;
  }

  /** Whether it is an {@code AdditionalEncoding}, which is decoded and never emitted. */
  public boolean isAdditional() {
    return def.isA("AdditionalEncoding");
  }

  /** Whether the generated disassembler has it in a table. */
  public boolean isDecoded() {
    return !isBlank()
        && length() > 0
        && !instruction.is("isCodeGenOnly")
        && !instruction.is("isAsmParserOnly");
  }

  /** The instruction's name in quotes, and the encoding's too if that is another def. */
  public String title() {
    String own = "'" + instruction.name() + "'";
    if (def == instruction.def()) {
      return own;
    }
    return def.isAnonymous() ? "an encoding of " + own : "'" + def.name() + "' of " + own;
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
