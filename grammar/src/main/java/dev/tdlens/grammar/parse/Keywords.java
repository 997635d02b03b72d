package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.antlr.TableGenParser;

/** What a token's kind alone says of the text that it starts, for reading what does not parse. */
public final class Keywords {
  private Keywords() {}

  /** Such a keyword never occurs in a value. */
  public static boolean startsStatement(int kind) {
    return switch (kind) {
      case TableGenParser.ASSERT,
          TableGenParser.CLASS,
          TableGenParser.DEF,
          TableGenParser.DEFM,
          TableGenParser.DEFSET,
          TableGenParser.DEFTYPE,
          TableGenParser.DEFVAR,
          TableGenParser.DUMP,
          TableGenParser.FOREACH,
          TableGenParser.IF,
          TableGenParser.INCLUDE,
          TableGenParser.LET,
          TableGenParser.MULTICLASS ->
          true;
      default -> false;
    };
  }

  /** A field or parameter whose type is a class starts with a name, which is no keyword. */
  public static boolean startsField(int kind) {
    return switch (kind) {
      case TableGenParser.BIT,
          TableGenParser.BITS,
          TableGenParser.CODE,
          TableGenParser.DAG,
          TableGenParser.FIELD,
          TableGenParser.INT,
          TableGenParser.LIST,
          TableGenParser.STRING ->
          true;
      default -> false;
    };
  }
}
