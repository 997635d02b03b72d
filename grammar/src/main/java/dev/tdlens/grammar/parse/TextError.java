package dev.tdlens.grammar.parse;

/** An error in a file's text, between two offsets. */
public record TextError(Kind kind, String message, int start, int end) {
  /** What sort of error it is. */
  public enum Kind {
    SYNTAX,
    PREPROCESSOR,
    BYTE_ORDER_MARK,
    NOT_UTF8,
    LIMIT
  }
}
