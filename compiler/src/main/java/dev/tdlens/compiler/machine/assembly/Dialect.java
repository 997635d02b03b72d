package dev.tdlens.compiler.machine.assembly;

import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@code AsmParserVariant}: how the assembler cuts an asm string into tokens.
 *
 * @param variant which alternative it takes from {@code {att|intel}}
 * @param starters the characters that begin a token
 * @param loners the characters that are a token each
 * @param separators the characters that end a token and are dropped
 */
public record Dialect(
    String name,
    int variant,
    String comment,
    String registerPrefix,
    String starters,
    String loners,
    String separators) {

  /**
   * A word of an asm string.
   *
   * @param operand what follows the {@code $}, without braces; null for plain text
   */
  public record Token(String text, @Nullable String operand) {}

  public static Dialect of(Def def) {
    return new Dialect(
        def.text("Name"),
        (int) def.integer("Variant"),
        def.text("CommentDelimiter"),
        def.text("RegisterPrefix"),
        def.text("BreakCharacters"),
        def.text("TokenizingCharacters"),
        def.text("SeparatorCharacters"));
  }

  /** Whether an instruction or an alias is meant for this dialect. */
  public boolean takes(Def spelt) {
    String wanted = spelt.text("AsmVariantName");
    return wanted.isEmpty() || wanted.equals(name);
  }

  public List<Token> tokensOf(AsmText written) {
    String text = written.text();
    List<Token> tokens = new ArrayList<>();
    for (int at = 0; at < text.length(); ) {
      int end = endOfToken(text, at);
      String word = text.substring(at, end);
      boolean dropped = word.equals("$") || isIn(separators, word.charAt(0));
      if (!dropped || isIn(starters, word.charAt(0)) || isIn(loners, word.charAt(0))) {
        tokens.add(new Token(word, operandIn(word)));
      }
      at = end;
    }
    return tokens;
  }

  private int endOfToken(String text, int start) {
    char first = text.charAt(start);
    if (!isIn(starters, first)) {
      if (isIn(loners, first) || isIn(separators, first)) {
        return start + 1;
      } else if (first == '\\') {
        return Math.min(start + 2, text.length());
      } else if (text.startsWith("${", start)) {
        int brace = text.indexOf('}', start);
        return brace < 0 ? text.length() : brace + 1;
      }
    }
    int end = start + 1;
    while (end < text.length() && !endsWord(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private boolean endsWord(char letter) {
    return letter == '$'
        || letter == '\\'
        || isIn(separators, letter)
        || isIn(loners, letter)
        || isIn(starters, letter);
  }

  /** A dollar before a digit is plain text, as in {@code $0}. */
  private static @Nullable String operandIn(String word) {
    if (word.length() < 2 || word.charAt(0) != '$' || Character.isDigit(word.charAt(1))) {
      return null;
    }
    return word.charAt(1) == '{' && word.endsWith("}")
        ? word.substring(2, word.length() - 1)
        : word.substring(1);
  }

  private static boolean isIn(String characters, char letter) {
    return characters.indexOf(letter) >= 0;
  }
}
