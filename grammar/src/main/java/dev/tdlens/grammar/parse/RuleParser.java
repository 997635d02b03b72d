package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import java.util.Locale;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** The generated parser, made to build no tree and to throw {@link SyntaxError} at once. */
final class RuleParser extends TableGenParser {
  private final Tokens tokens;
  private int depth;
  private int values;

  RuleParser(Tokens tokens, TokenCursor cursor) {
    super(cursor);
    this.tokens = tokens;
    setBuildParseTree(false);
    setInterpreter(new GreedyPredictor(this));
    setErrorHandler(new GiveUp());
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    if (_ctx == null) {
      depth = 0;
      values = 0;
    }
    if (nests(rule)) {
      checkLimits();
    }
    super.enterRule(context, state, rule);
  }

  private void checkLimits() {
    int token = _input.index();
    if (++depth > SyntaxLimits.NESTING) {
      throw SyntaxError.tooDeep(token);
    }
    if (++values > SyntaxLimits.VALUES_PER_STATEMENT) {
      String message = "This passes the limit of %,d values written in one statement.";
      message = String.format(Locale.ROOT, message, SyntaxLimits.VALUES_PER_STATEMENT);
      throw new SyntaxError(TextError.Kind.LIMIT, message, token, token);
    }
  }

  @Override
  public void exitRule() {
    if (nests(_ctx.getRuleIndex())) {
      depth--;
    }
    super.exitRule();
  }

  private static boolean nests(int rule) {
    return rule == RULE_value || rule == RULE_name || rule == RULE_type;
  }

  private SyntaxError mismatch() {
    return SyntaxError.expected(Mismatch.name(getExpectedTokens()), tokens, _input.index());
  }

  private final class GiveUp extends DefaultErrorStrategy {
    @Override
    public void reportError(Parser parser, RecognitionException cause) {
      throw mismatch();
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw mismatch();
    }

    @Override
    public void sync(Parser parser) {}

    @Override
    public void reportMatch(Parser parser) {}
  }
}
