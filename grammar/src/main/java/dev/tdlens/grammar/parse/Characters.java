package dev.tdlens.grammar.parse;

/** The character classes and comment rule that all readers of TableGen text share. */
public final class Characters {
  private Characters() {}

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isHexDigit(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
  }

  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  static boolean startsWord(char c) {
    return isLetter(c) || c == '_';
  }

  public static boolean continuesWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }

  /** The offset of the line feed that ends a line, or the end of the text. */
  static int lineEnd(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  /** The offset after a block comment and those nested in it, or -1 if it is never closed. */
  static int commentEnd(String text, int start) {
    int depth = 1;
    int at = start + 2;
    while (at + 1 < text.length()) {
      char first = text.charAt(at);
      char second = text.charAt(at + 1);
      if (first == '*' && second == '/') {
        at += 2;
        if (--depth == 0) {
          return at;
        }
      } else if (first == '/' && second == '*') {
        at += 2;
        depth++;
      } else {
        at++;
      }
    }
    return -1;
  }
}
