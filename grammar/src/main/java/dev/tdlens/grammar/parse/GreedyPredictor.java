package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * Decides by the next token alone, taking the first alternative that can start with it.
 *
 * <p>That is how {@code llvm-tblgen} resolves the language's ambiguities, such as {@code (op [0])},
 * so errors fall on the same token. It also spares a cold JVM the cost of adaptive prediction.
 */
final class GreedyPredictor extends ParserATNSimulator {
  private static final int NONE = -1;

  /** By decision and token kind; 0 until asked. Threads that race write the same value. */
  private static final byte[][] CHOICES =
      new byte[TableGenParser._ATN.getNumberOfDecisions()][TableGenParser._ATN.maxTokenType + 2];

  GreedyPredictor(Parser parser) {
    super(parser, TableGenParser._ATN, new DFA[0], null);
  }

  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    int kind = input.LA(1);
    if (kind == TableGenParser.COMMA && endsList(input.LA(2))) {
      int trailing = choose(decision, kind, 2);
      if (trailing != NONE) {
        return trailing;
      }
    }
    int choice = CHOICES[decision][kind + 1];
    if (choice == 0) {
      choice = choose(decision, kind, 1);
      choice = choice == NONE ? choose(decision, Token.EPSILON, 1) : choice;
      CHOICES[decision][kind + 1] = (byte) choice;
    }
    if (choice == NONE) {
      throw new NoViableAltException(parser);
    }
    return choice;
  }

  /** A trailing comma is the one place that needs a second token. */
  private static boolean endsList(int kind) {
    return kind == TableGenParser.CLOSE_BRACKET || kind == TableGenParser.CLOSE_PAREN;
  }

  private static int choose(int decision, int kind, int firstAlternative) {
    ATN grammar = TableGenParser._ATN;
    DecisionState state = grammar.getDecisionState(decision);
    for (int choice = firstAlternative; choice <= state.getNumberOfTransitions(); choice++) {
      IntervalSet starts = grammar.nextTokens(state.transition(choice - 1).target, null);
      if (starts.contains(kind)) {
        return choice;
      }
    }
    return NONE;
  }
}
