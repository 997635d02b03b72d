package dev.tdlens.compiler.machine.encoding;

import java.math.BigInteger;

/**
 * A set of words, given by the bits that they have in common.
 *
 * @param known a mask of the bits that are fixed
 * @param ones those of them that are 1
 */
public record BitPattern(int width, BigInteger known, BigInteger ones) {
  /** The low bits of a number, all set. */
  static BigInteger mask(int bits) {
    return BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
  }

  /** This pattern cut short, or with open bits added at the top. */
  public BitPattern resized(int bits) {
    return bits == width ? this : new BitPattern(bits, known.and(mask(bits)), ones.and(mask(bits)));
  }

  /** This pattern with some bits left open. */
  BitPattern ignoring(BigInteger bits) {
    return bits.signum() == 0 ? this : new BitPattern(width, known.andNot(bits), ones.andNot(bits));
  }

  public boolean overlaps(BitPattern other) {
    return ones.xor(other.ones).and(known).and(other.known).signum() == 0;
  }

  /** The least word that matches this and an overlapping pattern, such as {@code 0x0c40}. */
  public String wordSharedWith(BitPattern other) {
    String digits = ones.or(other.ones).toString(16);
    int length = (Math.max(width, other.width) + 3) / 4;
    return "0x" + "0".repeat(Math.max(0, length - digits.length())) + digits;
  }

  /** {@code 0}, {@code 1}, or a dot for an open bit. */
  public char digit(int bit) {
    return !known.testBit(bit) ? '.' : ones.testBit(bit) ? '1' : '0';
  }

  /** The digits, most significant first, in groups of eight. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int bit = width - 1; bit >= 0; bit--) {
      text.append(digit(bit)).append(bit > 0 && bit % Byte.SIZE == 0 ? " " : "");
    }
    return text.toString();
  }
}
