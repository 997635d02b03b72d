package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.diagnostic.Diagnostic.Fix;
import dev.tdlens.compiler.record.Def;
import java.util.List;

/**
 * A pattern, or one form of it, that LLVM accepts but leaves out of the table. The def may have
 * other forms that are kept: see {@link PatternSet#entriesOf}.
 *
 * @param culprit the node at fault, whose types may be unsettled
 * @param fixes repairs, such as the casts that would give it a type
 */
public record DroppedPattern(Def def, Reason reason, PatternNode culprit, List<Fix> fixes) {
  /** Why a form is left out. */
  public enum Reason {
    /** Nothing gives the culprit a type. */
    UNTYPED,
    /** The culprit is an instruction whose own pattern reads one of its outputs. */
    OUTPUT_READ,
    /** The culprit is a fragment that uses itself, and so expands to no tree. */
    ENDLESS_FRAGMENT,
    /** In every hardware mode some node has no type; the culprit is one of them. */
    NO_MODE,
    /** The culprit is a constant on the left of a commutative operator; DAGs have it right. */
    CONSTANT_ON_LEFT;

    /** False where a multiclass may mean to lose some of its forms in this way. */
    public boolean isAlwaysAFault() {
      return this != NO_MODE && this != CONSTANT_ON_LEFT;
    }
  }
}
