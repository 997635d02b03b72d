package dev.tdlens.grammar.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * UTF-8 that loses nothing. To {@code llvm-tblgen} a string is bytes, so it may hold Latin-1, or
 * the half of a character that {@code !substr} cut off. Such a byte is kept as a lone surrogate,
 * which no valid text has, and so can be counted, compared and written back as it was.
 */
public final class ByteText {
  private static final int STRAY_BYTES = 0xDC00;

  private ByteText() {}

  public static String decode(byte[] bytes) {
    String plain = new String(bytes, UTF_8);
    if (plain.indexOf('\uFFFD') < 0) {
      return plain;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (STRAY_BYTES + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    int stray = nextStray(text, 0);
    if (stray < 0) {
      return text.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int done = 0;
    for (; stray >= 0; stray = nextStray(text, done)) {
      bytes.writeBytes(text.substring(done, stray).getBytes(UTF_8));
      bytes.write(text.charAt(stray) - STRAY_BYTES);
      done = stray + 1;
    }
    bytes.writeBytes(text.substring(done).getBytes(UTF_8));
    return bytes.toByteArray();
  }

  /** Text that was put together from pieces, in which stray bytes may have become a character. */
  public static String mended(String text) {
    return nextStray(text, 0) < 0 ? text : decode(encode(text));
  }

  /** Whether the character at an index stands for a byte that is not UTF-8. */
  public static boolean isStray(String text, int index) {
    char found = text.charAt(index);
    return found >= STRAY_BYTES + 0x80
        && found <= STRAY_BYTES + 0xFF
        && (index == 0 || !Character.isHighSurrogate(text.charAt(index - 1)));
  }

  private static int nextStray(String text, int from) {
    for (int i = from; i < text.length(); i++) {
      if (isStray(text, i)) {
        return i;
      }
    }
    return -1;
  }

  /**
   * Whether decoded text was really UTF-16 or UTF-32: it starts with their byte-order mark, or with
   * their zero bytes around a first character that is ASCII.
   */
  public static boolean isWide(String text) {
    return text.startsWith("\uDCFF\uDCFE")
        || text.startsWith("\uDCFE\uDCFF")
        || (text.startsWith("\0") && text.startsWith("\0", 2))
        || (text.startsWith("\0", 1) && text.startsWith("\0", 3))
        || text.startsWith("\0\0");
  }
}
