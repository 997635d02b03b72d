package dev.tdlens.compiler.isel.global;

import dev.tdlens.grammar.text.Span;

/**
 * Something wrong with a pattern that GlobalISel does not skip.
 *
 * @param fatal whether {@code -gen-global-isel} fails on it, and does not write a wrong selector
 */
public record ImportFault(String message, Span span, boolean fatal) {}
