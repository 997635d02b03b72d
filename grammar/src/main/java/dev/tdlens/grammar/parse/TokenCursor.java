package dev.tdlens.grammar.parse;

import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;

/**
 * Shows {@link Tokens} to ANTLR. A token object holds only its kind and index, and lives briefly.
 */
final class TokenCursor implements TokenStream {
  private final Tokens tokens;
  private int index;
  private Token current;
  private Token previous;

  TokenCursor(Tokens tokens) {
    this.tokens = tokens;
    this.current = get(0);
    this.previous = current;
  }

  @Override
  public Token get(int at) {
    CommonToken token = new CommonToken(tokens.kind(at));
    token.setTokenIndex(at);
    return token;
  }

  @Override
  public Token LT(int distance) {
    if (distance == 1) {
      return current;
    }
    return distance == -1 ? previous : get(indexAt(distance));
  }

  @Override
  public int LA(int distance) {
    return tokens.kind(indexAt(distance));
  }

  private int indexAt(int distance) {
    return distance > 0 ? index + distance - 1 : index + distance;
  }

  @Override
  public void consume() {
    previous = current;
    current = get(++index);
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public void seek(int target) {
    index = target;
    previous = get(target - 1);
    current = get(target);
  }

  @Override
  public int size() {
    return tokens.size();
  }

  @Override
  public int mark() {
    return 0;
  }

  @Override
  public void release(int marker) {}

  @Override
  public String getSourceName() {
    return tokens.file().path().toString();
  }

  @Override
  public TokenSource getTokenSource() {
    throw new UnsupportedOperationException("The tokens were all scanned beforehand");
  }

  @Override
  public String getText(Interval interval) {
    return tokens.file().text().substring(tokens.start(interval.a), tokens.end(interval.b));
  }

  @Override
  public String getText() {
    return tokens.file().text();
  }

  @Override
  public String getText(RuleContext context) {
    return getText(context.getSourceInterval());
  }

  @Override
  public String getText(Token first, Token last) {
    return getText(Interval.of(first.getTokenIndex(), last.getTokenIndex()));
  }
}
