package dev.tdlens.grammar.parse;

/** Abandons the statement being parsed. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final TextError.Kind kind;
  final String explanation;
  final int firstToken;
  final int lastToken;

  SyntaxError(TextError.Kind kind, String explanation, int firstToken, int lastToken) {
    super(explanation, null, false, false);
    this.kind = kind;
    this.explanation = explanation;
    this.firstToken = firstToken;
    this.lastToken = lastToken;
  }

  SyntaxError(String explanation, int token) {
    this(TextError.Kind.SYNTAX, explanation, token, token);
  }

  static SyntaxError tooDeep(int token) {
    String message = "This passes the nesting limit of " + SyntaxLimits.NESTING + " levels.";
    return new SyntaxError(TextError.Kind.LIMIT, message, token, token);
  }

  static SyntaxError expected(String wanted, Tokens tokens, int token) {
    return new SyntaxError(Mismatch.describe(wanted, tokens, token), token);
  }
}
