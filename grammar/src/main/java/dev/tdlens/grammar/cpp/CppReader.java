package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.antlr.CppParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/** The parser's entry points. None fails: what they cannot read is marked unreadable. */
public final class CppReader {
  /** Deeper nesting than this is unreadable, which keeps every recursion over the trees short. */
  private static final int MAX_DEPTH = 400;

  private CppReader() {}

  /** The statements of a code fragment, or of a function between its braces. */
  public static CppStatement body(String text, int start, int end) {
    CppTokens tokens = CppTokens.of(text, start, end);
    CppStatement body =
        parse(tokens, parser -> new StatementBuilder(tokens).block(parser.body().statement()));
    return body != null
        ? body
        : new CppStatement.Plain(new Clause(tokens, 0, tokens.list().size(), false));
  }

  /** One expression or braced list. */
  public static CppExpr expression(String text, int start, int end) {
    CppTokens tokens = CppTokens.of(text, start, end);
    return new Clause(tokens, 0, tokens.list().size(), false).expression();
  }

  static @Nullable List<CppExpr.Declare> parameters(String text, int start, int end) {
    CppTokens tokens = CppTokens.of(text, start, end);
    return parse(
        tokens,
        parser -> new ExpressionBuilder(tokens).parameters(parser.parameters().parameter()));
  }

  static @Nullable CppExpr clause(CppTokens tokens, boolean mayDeclare) {
    ExpressionBuilder builder = new ExpressionBuilder(tokens);
    return parse(
        tokens,
        parser -> mayDeclare ? builder.clause(parser.clause()) : builder.value(parser.value()));
  }

  private static <T> @Nullable T parse(CppTokens tokens, Function<CppParser, T> rule) {
    // A token stream renumbers its tokens, and other threads may be parsing the same ones.
    List<Token> copies = new ArrayList<>(tokens.list().size());
    for (Token token : tokens.list()) {
      copies.add(new CommonToken(token));
    }
    CppParser parser = new DepthLimitedParser(new CommonTokenStream(new ListTokenSource(copies)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException outsideSubset) {
      return null;
    }
  }

  private static final class DepthLimitedParser extends CppParser {
    private int depth;

    DepthLimitedParser(CommonTokenStream tokens) {
      super(tokens);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      if (++depth > MAX_DEPTH) {
        throw new ParseCancellationException();
      }
      super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
      depth--;
      super.exitRule();
    }
  }
}
