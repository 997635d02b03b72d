package dev.tdlens.grammar.text;

/**
 * A range of source, counted from its anchor, so that cached results stay valid when text above
 * them changes.
 */
public record Span(Anchor anchor, int start, int end) {}
