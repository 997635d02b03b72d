package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Words the error for a token that does not fit. */
final class Mismatch {
  private static final int LONGEST_QUOTE = 40;

  private Mismatch() {}

  static String describe(String wanted, Tokens tokens, int token) {
    String found =
        switch (tokens.kind(token)) {
          case TableGenParser.EOF -> "the end of the file";
          case TableGenParser.STRING_LITERAL -> "a string";
          case TableGenParser.CODE_BLOCK -> "a code block";
          default -> quote(tokens.text(token));
        };
    return tokens.kind(token) == TableGenParser.INVALID
        ? tokens.word(token)
        : "Expected " + wanted + ", but found " + found + ".";
  }

  private static String quote(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }

  /** Names a set of token kinds as a person would. */
  static String name(IntervalSet kinds) {
    if (kinds.contains(TableGenParser.TRUE)) {
      return "a value";
    }
    if (kinds.contains(TableGenParser.BITS)) {
      return "a type";
    }
    List<String> names = new ArrayList<>();
    for (int kind : kinds.toArray()) {
      switch (kind) {
        case TableGenParser.EOF -> {}
        case TableGenParser.ID -> names.add("a name");
        case TableGenParser.INTEGER -> names.add("a number");
        case TableGenParser.VARIABLE -> names.add("a $name");
        case TableGenParser.STRING_LITERAL -> names.add("a string");
        default -> names.add(TableGenParser.VOCABULARY.getDisplayName(kind));
      }
    }
    return String.join(" or ", names);
  }
}
