package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.record.Def;

/**
 * One use of a fragment whose predicate reads its operands; it ties those operands to the call.
 * LLVM numbers the uses across the whole target, which {@link PatternSet#numberOf} repeats.
 *
 * @param owner the fragment, instruction or pattern in which the use was expanded
 * @param ordinal counts from 1 within the owner and stage
 */
public record FragmentUse(Def owner, Stage stage, int ordinal) {
  /** The passes in which LLVM expands fragments, in order. */
  public enum Stage {
    INPUT_FRAGMENTS,
    INSTRUCTION_OPERANDS,
    INSTRUCTIONS,
    OUTPUT_FRAGMENTS,
    PATTERNS
  }
}
