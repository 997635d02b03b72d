package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * An instruction's flags once its patterns have filled in those that it leaves unset.
 *
 * @param chainInferred whether the instruction's own pattern decided {@code hasChain}
 * @param inferredFrom the pattern that filled in the unset flags, if any did
 */
public record InstructionFlags(
    boolean mayLoad,
    boolean mayStore,
    boolean hasSideEffects,
    boolean hasChain,
    boolean chainInferred,
    @Nullable Def inferredFrom) {

  /** Whether other flags say the same of the instruction, wherever they come from. */
  public boolean hasEffectsOf(InstructionFlags other) {
    return mayLoad == other.mayLoad
        && mayStore == other.mayStore
        && hasSideEffects == other.hasSideEffects
        && hasChain == other.hasChain
        && chainInferred == other.chainInferred;
  }
}
