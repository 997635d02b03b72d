package dev.tdlens.compiler.run.combine;

/**
 * A fold of LLVM's combiner, or an expansion of its legalizer.
 *
 * @param effect what it does, as a clause: "a subtraction of a constant becomes an addition"
 */
public record Rewrite(String effect, Shape.Operation from, Shape to, Guard guard) {}
