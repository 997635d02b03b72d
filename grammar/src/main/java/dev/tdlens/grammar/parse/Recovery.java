package dev.tdlens.grammar.parse;

import static dev.tdlens.grammar.parse.Keywords.startsField;
import static dev.tdlens.grammar.parse.Keywords.startsStatement;

import dev.tdlens.grammar.antlr.TableGenParser;
import dev.tdlens.grammar.text.SourceFile;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Judges how far broken text reaches. A statement's keyword never occurs in a value, so one that
 * starts a line is a safe place to go on; indentation settles what unbalanced braces leave open.
 */
final class Recovery {
  private final Tokens tokens;
  private final SourceFile file;
  private @Nullable BitSet unclosed;

  Recovery(Tokens tokens) {
    this.tokens = tokens;
    this.file = tokens.file();
  }

  /** The token after the broken statement or body item that starts at {@code first}. */
  int endOfBroken(int first, int error) {
    int inValue = 0;
    for (int at = first; at < error; at++) {
      inValue += braceChange(at);
    }
    int inBlock = 0;
    for (int at = error; ; at++) {
      int kind = tokens.kind(at);
      if (kind == TableGenParser.EOF || (at > first && inBlock == 0 && startsAfresh(at, first))) {
        return at;
      } else if (kind == TableGenParser.OPEN_BRACE) {
        inBlock += isUnclosed(at) ? 0 : 1;
      } else if (kind == TableGenParser.CLOSE_BRACE && inBlock > 0) {
        inBlock--;
      } else if (kind == TableGenParser.CLOSE_BRACE && inValue-- <= 0) {
        return Math.max(at, first + 1);
      } else if (kind == TableGenParser.SEMICOLON
          && inBlock == 0
          && tokens.kind(at + 1) != TableGenParser.ELSE) {
        return at + 1;
      }
    }
  }

  private int braceChange(int token) {
    return switch (tokens.kind(token)) {
      case TableGenParser.OPEN_BRACE -> 1;
      case TableGenParser.CLOSE_BRACE -> -1;
      default -> 0;
    };
  }

  private boolean startsAfresh(int token, int first) {
    int before = tokens.kind(token - 1);
    if (startsStatement(tokens.kind(token))) {
      return before != TableGenParser.IN
          && before != TableGenParser.THEN
          && before != TableGenParser.ELSE
          && (before == TableGenParser.CLOSE_BRACE || startsLine(token));
    }
    return startsField(tokens.kind(token))
        && (startsField(tokens.kind(first)) || tokens.kind(first) == TableGenParser.LET)
        && startsLine(token);
  }

  /** The token after the {@code in} of a broken {@code let}, or -1 if it has none. */
  int afterIn(int let) {
    for (int at = let + 1; ; at++) {
      int kind = tokens.kind(at);
      if (kind == TableGenParser.IN) {
        return at + 1;
      }
      if (kind == TableGenParser.EOF || kind == TableGenParser.SEMICOLON || startsStatement(kind)) {
        return -1;
      }
    }
  }

  /** Whether a token shows that the body of the record at {@code owner} lacks its last brace. */
  boolean leavesBody(int token, int owner) {
    return switch (tokens.kind(token)) {
      case TableGenParser.CLASS,
          TableGenParser.DEF,
          TableGenParser.DEFM,
          TableGenParser.DEFSET,
          TableGenParser.DEFTYPE,
          TableGenParser.FOREACH,
          TableGenParser.IF,
          TableGenParser.MULTICLASS ->
          isOutdented(token, owner);
      case TableGenParser.LET -> afterIn(token) >= 0 && isOutdented(token, owner);
      default -> false;
    };
  }

  /** The same for the block of statements that {@code owner} opens with {@code brace}. */
  boolean leavesBlock(int token, int owner, int brace) {
    return isUnclosed(brace)
        && startsStatement(tokens.kind(token))
        && isOutdented(token, owner)
        && (token == brace + 1 || !isOutdented(brace + 1, owner));
  }

  private boolean isUnclosed(int brace) {
    if (unclosed == null) {
      Deque<Integer> open = new ArrayDeque<>();
      for (int at = 0; at < tokens.size(); at++) {
        if (tokens.kind(at) == TableGenParser.OPEN_BRACE) {
          open.push(at);
        } else if (tokens.kind(at) == TableGenParser.CLOSE_BRACE) {
          open.poll();
        }
      }
      unclosed = new BitSet();
      for (int at : open) {
        unclosed.set(at);
      }
    }
    return unclosed.get(brace);
  }

  private boolean isOutdented(int token, int owner) {
    return startsLine(token)
        && file.columnOf(tokens.start(token)) <= file.columnOf(tokens.start(owner));
  }

  private boolean startsLine(int token) {
    return file.lineOf(tokens.start(token)) != file.lineOf(tokens.end(token - 1));
  }

  /** The name that the broken text between two tokens was about to declare, or -1. */
  int declaredName(int first, int end) {
    int name =
        switch (tokens.kind(first)) {
          case TableGenParser.CLASS,
              TableGenParser.DEF,
              TableGenParser.DEFM,
              TableGenParser.DEFTYPE,
              TableGenParser.DEFVAR,
              TableGenParser.MULTICLASS ->
              first + 1;
          case TableGenParser.DEFSET, TableGenParser.FIELD -> afterType(first + 1, end);
          case TableGenParser.ID -> first + 1;
          default -> startsField(tokens.kind(first)) ? afterType(first, end) : end;
        };
    return name < end && tokens.kind(name) == TableGenParser.ID ? name : -1;
  }

  private int afterType(int first, int end) {
    int at = first + 1;
    for (int depth = 0; at < end && (depth > 0 || tokens.kind(at) == TableGenParser.LESS); at++) {
      if (tokens.kind(at) == TableGenParser.LESS) {
        depth++;
      } else if (tokens.kind(at) == TableGenParser.GREATER) {
        depth--;
      }
    }
    return at;
  }
}
