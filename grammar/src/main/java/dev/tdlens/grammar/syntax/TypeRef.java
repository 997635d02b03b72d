package dev.tdlens.grammar.syntax;

import dev.tdlens.grammar.text.Span;

/** A type as written. */
public sealed interface TypeRef {
  Span span();

  /** The types that are one keyword. */
  enum Keyword {
    BIT,
    INT,
    STRING,
    CODE,
    DAG
  }

  record Simple(Keyword keyword, Span span) implements TypeRef {}

  record Bits(long width, Span span) implements TypeRef {}

  record ListOf(TypeRef element, Span span) implements TypeRef {}

  /** A class, or an alias made by {@code deftype}. */
  record Named(Identifier name) implements TypeRef {
    @Override
    public Span span() {
      return name.span();
    }
  }
}
