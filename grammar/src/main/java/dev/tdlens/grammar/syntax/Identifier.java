package dev.tdlens.grammar.syntax;

import dev.tdlens.grammar.text.Span;

/** A name as written. The text is interned and has no leading {@code $} or {@code !}. */
public record Identifier(String text, Span span) {}
