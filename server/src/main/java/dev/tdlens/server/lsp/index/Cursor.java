package dev.tdlens.server.lsp.index;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.parse.Characters;
import dev.tdlens.grammar.parse.Keywords;
import dev.tdlens.grammar.parse.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What stands before an offset, read from tokens, since the statement being typed seldom parses.
 *
 * @param wordStart where the word being typed starts, after any {@code $} or {@code !}
 * @param previous the token before that word and its sigil
 * @param start the first token of the statement or body item
 * @param open the brackets that are open in it, innermost first
 */
public record Cursor(
    Tokens tokens, int offset, int wordStart, int previous, int start, List<Bracket> open) {

  /**
   * An open bracket.
   *
   * @param index how many commas directly in it precede the cursor
   * @param itemStart the first token after the last of them
   */
  public record Bracket(int token, int index, int itemStart) {}

  private static final Set<Integer> ENDINGS =
      Set.of(TableGenParser.SEMICOLON, TableGenParser.IN, TableGenParser.THEN, TableGenParser.ELSE);

  private static final Set<Integer> OPENING =
      Set.of(
          TableGenParser.OPEN_PAREN,
          TableGenParser.OPEN_BRACKET,
          TableGenParser.OPEN_BRACE,
          TableGenParser.LESS);

  private static final Set<Integer> CLOSING =
      Set.of(
          TableGenParser.CLOSE_PAREN,
          TableGenParser.CLOSE_BRACKET,
          TableGenParser.CLOSE_BRACE,
          TableGenParser.GREATER);

  public static Cursor at(Tokens tokens, int offset) {
    String text = tokens.file().text();
    int wordStart = offset;
    while (wordStart > 0 && Characters.continuesWord(text.charAt(wordStart - 1))) {
      wordStart--;
    }
    boolean sigil = wordStart > 0 && "$!".indexOf(text.charAt(wordStart - 1)) >= 0;
    int previous = tokens.before(sigil ? wordStart - 1 : wordStart);
    int start = previous + 1;
    while (start > 0 && !ENDINGS.contains(tokens.kind(start - 1))) {
      if (Keywords.startsStatement(tokens.kind(--start))) {
        break;
      }
    }
    List<Bracket> open = new ArrayList<>();
    for (int at = start; at <= previous; at++) {
      if (open.isEmpty() && endsItem(tokens, start, at)) {
        start = at + 1;
      } else {
        track(tokens.kind(at), at, open);
      }
    }
    return new Cursor(tokens, offset, wordStart, previous, start, List.copyOf(open));
  }

  /** Whether a token outside all brackets is the brace of a body or block, or an include's path. */
  private static boolean endsItem(Tokens tokens, int start, int at) {
    return switch (tokens.kind(at)) {
      case TableGenParser.CLOSE_BRACE -> true;
      case TableGenParser.STRING_LITERAL -> tokens.kind(at - 1) == TableGenParser.INCLUDE;
      case TableGenParser.OPEN_BRACE ->
          switch (tokens.kind(start)) {
            case TableGenParser.OPEN_BRACE,
                TableGenParser.CLASS,
                TableGenParser.DEF,
                TableGenParser.DEFSET,
                TableGenParser.MULTICLASS ->
                true;
            default -> false;
          };
      default -> false;
    };
  }

  private static void track(int kind, int at, List<Bracket> open) {
    if (OPENING.contains(kind)) {
      open.add(0, new Bracket(at, 0, at + 1));
    } else if (!open.isEmpty() && CLOSING.contains(kind)) {
      open.remove(0);
    } else if (!open.isEmpty() && kind == TableGenParser.COMMA) {
      open.set(0, new Bracket(open.get(0).token(), open.get(0).index() + 1, at + 1));
    }
  }

  public String word() {
    return tokens.file().text().substring(wordStart, offset);
  }

  public boolean follows(char sigil) {
    return wordStart > 0 && tokens.file().text().charAt(wordStart - 1) == sigil;
  }

  public int kind(int token) {
    return tokens.kind(token);
  }

  public boolean startsItem() {
    return start > previous;
  }

  /** The kind of the statement's or body item's first token. */
  public int keyword() {
    return startsItem() ? TableGenParser.EOF : kind(start);
  }

  /** Whether the cursor is in a string, closed or not, or in a code block. */
  public boolean isInString() {
    int last = tokens.before(offset);
    if (last < 0 || offset >= tokens.end(last) + (kind(last) == TableGenParser.INVALID ? 1 : 0)) {
      return false;
    }
    return kind(last) == TableGenParser.CODE_BLOCK
        || tokens.file().text().charAt(tokens.start(last)) == '"';
  }

  public boolean isInComment() {
    int last = tokens.before(offset);
    String gap =
        tokens.file().text().substring(last < 0 ? 0 : Math.min(offset, tokens.end(last)), offset);
    return gap.lastIndexOf("//") > gap.lastIndexOf('\n')
        || gap.lastIndexOf("/*") > gap.lastIndexOf("*/");
  }

  /** The keyword of the class or def in whose body the cursor is, or -1. */
  public int bodyOwner() {
    int depth = 0;
    for (int at = start - 1; at >= 0; at--) {
      switch (kind(at)) {
        case TableGenParser.OPEN_BRACE -> depth++;
        case TableGenParser.CLOSE_BRACE -> depth--;
        case TableGenParser.CLASS, TableGenParser.DEF -> {
          return depth > 0 ? at : -1;
        }
        case TableGenParser.DEFM,
            TableGenParser.DEFSET,
            TableGenParser.IN,
            TableGenParser.MULTICLASS,
            TableGenParser.THEN,
            TableGenParser.ELSE -> {
          return -1;
        }
        default -> {}
      }
    }
    return -1;
  }

  /** The last token of a kind that stands outside all brackets before the cursor, or -1. */
  public int lastOutside(int wanted) {
    int depth = 0;
    int found = -1;
    for (int at = start; at <= previous; at++) {
      found = depth == 0 && kind(at) == wanted ? at : found;
      depth += OPENING.contains(kind(at)) ? 1 : 0;
      depth -= CLOSING.contains(kind(at)) ? 1 : 0;
    }
    return found;
  }

  /** The bracket that a token closes, or the token itself if it closes none. */
  int openingOf(int token) {
    int depth = 0;
    for (int at = token; at >= start; at--) {
      depth += CLOSING.contains(kind(at)) ? 1 : 0;
      depth -= OPENING.contains(kind(at)) ? 1 : 0;
      if (depth <= 0) {
        return at;
      }
    }
    return token;
  }

  public boolean isDag(Bracket bracket) {
    return kind(bracket.token()) == TableGenParser.OPEN_PAREN && operatorOf(bracket) < 0;
  }

  /** The bang operator that a parenthesis belongs to, or -1. */
  public int operatorOf(Bracket bracket) {
    int at = bracket.token() - 1;
    for (int depth = 0; at > start && (depth > 0 || kind(at) == TableGenParser.GREATER); at--) {
      depth += kind(at) == TableGenParser.GREATER ? 1 : 0;
      depth -= kind(at) == TableGenParser.LESS ? 1 : 0;
    }
    boolean operator =
        kind(at) == TableGenParser.OPERATOR
            || kind(at) == TableGenParser.COND
            || kind(at) == TableGenParser.SWITCH;
    return operator && kind(bracket.token()) == TableGenParser.OPEN_PAREN ? at : -1;
  }

  /** Whether a bracket holds the arguments of a class or multiclass. */
  public boolean isArgumentList(Bracket bracket) {
    return kind(bracket.token()) == TableGenParser.LESS
        && kind(bracket.token() - 1) == TableGenParser.ID
        && !isParameterList(bracket);
  }

  public boolean isParameterList(Bracket bracket) {
    return bracket.token() == start + 2
        && (keyword() == TableGenParser.CLASS || keyword() == TableGenParser.MULTICLASS);
  }

  /** Whether a name after such a token, outside dags, is being declared. */
  static boolean endsType(int kind) {
    return kind == TableGenParser.ID
        || kind == TableGenParser.GREATER
        || Keywords.startsField(kind);
  }
}
