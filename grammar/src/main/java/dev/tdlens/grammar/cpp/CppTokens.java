package dev.tdlens.grammar.cpp;

import dev.tdlens.grammar.antlr.CppLexer;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * The tokens of a stretch of text.
 *
 * @param base the offset at which the stretch starts
 */
record CppTokens(List<? extends Token> list, int base) {
  static CppTokens of(String text, int start, int end) {
    // Only ASCII matters to the grammar. Without surrogates, code points count as offsets do.
    char[] units = CodeText.withPlainSpaces(text.substring(start, end)).toCharArray();
    for (int i = 0; i < units.length; i++) {
      if (units[i] > 127) {
        units[i] = '$';
      }
    }
    CppLexer lexer = new CppLexer(CharStreams.fromString(new String(units)));
    lexer.removeErrorListeners();
    return new CppTokens(lexer.getAllTokens(), start);
  }

  CppTokens slice(int from, int to) {
    return new CppTokens(list.subList(from, to), base);
  }

  int startOf(Token token) {
    return base + token.getStartIndex();
  }

  int endOf(Token token) {
    return base + token.getStopIndex() + 1;
  }
}
