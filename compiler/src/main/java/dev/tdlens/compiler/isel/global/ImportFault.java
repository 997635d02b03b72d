package dev.tdlens.compiler.isel.global;

import dev.tdlens.grammar.text.Span;

/** What makes {@code -gen-global-isel} fail on a pattern that it has imported. */
public record ImportFault(String message, Span span) {}
