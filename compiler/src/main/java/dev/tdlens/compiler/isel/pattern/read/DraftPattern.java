package dev.tdlens.compiler.isel.pattern.read;

import dev.tdlens.compiler.isel.pattern.infer.DraftNode;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;

/**
 * A source and its result as a def gives them, before fragments are inlined.
 *
 * @param resultOrder for each result of the instruction, its place among what the pattern sets
 */
public record DraftPattern(
    DraftNode source,
    DraftNode result,
    Span span,
    List<Def> implicitResults,
    List<Integer> resultOrder) {}
