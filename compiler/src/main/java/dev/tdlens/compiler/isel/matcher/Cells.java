package dev.tdlens.compiler.isel.matcher;

import org.jspecify.annotations.Nullable;

/**
 * Takes the cells of one row. It always counts their bytes, and spells them when it has somewhere
 * to write, so that offsets and listing cannot disagree.
 */
final class Cells {
  /** The greatest numbers that take one byte. */
  static final int MAX_SHORT_UNSIGNED = 127;

  static final int MAX_SHORT_SIGNED = 63;

  private static final int PAYLOAD_BITS = 7;
  private static final int PAYLOAD = 127;

  private final @Nullable StringBuilder text;
  private int size;

  private Cells(@Nullable StringBuilder text) {
    this.text = text;
  }

  static Cells counting() {
    return new Cells(null);
  }

  static Cells writingTo(StringBuilder text) {
    return new Cells(text);
  }

  int size() {
    return size;
  }

  /** One byte that the C++ compiler computes from a name. */
  Cells symbol(String name) {
    size++;
    return write(name, ", ");
  }

  Cells opcode(String name) {
    return write("OPC_", "").symbol(name);
  }

  /** An opcode that has an index built into its name. */
  Cells opcode(String stem, long index, String suffix) {
    if (text != null) {
      text.append("OPC_").append(stem).append(index);
    }
    return symbol(suffix);
  }

  /** One of eight opcodes that imply a small index, or else the general one and the index. */
  Cells indexed(String stem, long index) {
    return index < 8 ? opcode(stem, index, "") : opcode(stem).number(index);
  }

  Cells number(long value) {
    if (text != null) {
      text.append(value);
    }
    return symbol("");
  }

  Cells twoBytes(String name) {
    size += 2;
    return write("TARGET_VAL(", name).write("), ", "");
  }

  /** Seven bits a byte, lowest first; all bytes but the last have their top bit set. */
  Cells unsigned(long value) {
    long rest = value;
    for (; (rest & ~PAYLOAD) != 0; rest >>>= PAYLOAD_BITS) {
      continued(rest);
    }
    return last(rest, value);
  }

  /** As {@link #unsigned}, with the sign in the highest bit written. */
  Cells signed(long value) {
    long rest = value;
    for (; rest < -64 || rest > 63; rest >>= PAYLOAD_BITS) {
      continued(rest);
    }
    return last(rest & PAYLOAD, value);
  }

  private void continued(long bits) {
    if (text != null) {
      text.append(bits & PAYLOAD).append("|128,");
    }
    size++;
  }

  private Cells last(long bits, long whole) {
    if (text != null) {
      text.append(bits);
      if (bits != whole) {
        text.append("/*").append(whole).append("*/");
      }
    }
    return symbol("");
  }

  /** A comment on the next cell. */
  Cells label(String comment) {
    return write("/*", comment).write("*/", "");
  }

  private Cells write(String first, String second) {
    if (text != null) {
      text.append(first).append(second);
    }
    return this;
  }
}
