package dev.tdlens.server.workspace;

/**
 * Steps over the words, strings and punctuation of a text without parsing it, leaving out comments
 * and code blocks. It is far cheaper than the parser, which matters when a whole folder is searched
 * for roots.
 */
final class Skimmer {
  static final char END = 0;
  static final char WORD = 'w';
  static final char STRING = '"';

  private final String text;
  private int start;
  private int at;

  Skimmer(String text, int from) {
    this.text = text;
    this.at = from;
  }

  /** Moves on, and gives {@link #END}, {@link #WORD}, {@link #STRING} or the punctuation met. */
  char next() {
    while (at < text.length()) {
      start = at;
      char c = text.charAt(at++);
      char following = at < text.length() ? text.charAt(at) : END;
      if (isWordPart(c)) {
        while (at < text.length() && isWordPart(text.charAt(at))) {
          at++;
        }
        return WORD;
      } else if (c == '"') {
        skipString();
        return STRING;
      } else if (c == '/' && following == '/') {
        skipPast("\n");
      } else if (c == '/' && following == '*') {
        skipComment();
      } else if (c == '[' && following == '{') {
        skipPast("}]");
      } else if (c > ' ') {
        return c;
      }
    }
    return END;
  }

  boolean is(String word) {
    return at - start == word.length() && text.startsWith(word, start);
  }

  String word() {
    return text.substring(start, at);
  }

  /** The current string without its quotes. */
  String content() {
    return text.substring(start + 1, Math.max(start + 1, at - 1));
  }

  /** The offset just after what was met last. */
  int end() {
    return at;
  }

  /** How a character changes the depth of brackets of any kind. */
  static int nesting(char c) {
    return switch (c) {
      case '(', '[', '{', '<' -> 1;
      case ')', ']', '}', '>' -> -1;
      default -> 0;
    };
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '$';
  }

  private void skipPast(String closer) {
    int found = text.indexOf(closer, at);
    at = found < 0 ? text.length() : found + closer.length();
  }

  private void skipString() {
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '"' || c == '\n') {
        return;
      } else if (c == '\\' && at < text.length()) {
        at++;
      }
    }
  }

  private void skipComment() {
    at++;
    for (int depth = 1; depth > 0 && at < text.length(); ) {
      int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    }
  }
}
