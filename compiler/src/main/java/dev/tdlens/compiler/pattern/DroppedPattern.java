package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import org.jspecify.annotations.Nullable;

/**
 * A pattern, or one form of it, that LLVM accepts but leaves out of the table. The def may have
 * other forms that are kept: see {@link PatternSet#entriesOf}. Types in the trees may be unsettled.
 *
 * @param span where the source dag was written
 * @param culprit the node at fault; the source's root where no single node is
 * @param twin the def that has the same source, for the reasons that involve one
 */
public record DroppedPattern(
    Def def,
    Span span,
    Reason reason,
    PatternNode source,
    PatternNode culprit,
    @Nullable Def twin) {
  /** Why a form is left out. */
  public enum Reason {
    /** Nothing gives the culprit a type. */
    UNTYPED,
    /** In every hardware mode some node has no type; the culprit is one of them. */
    NO_MODE,
    /** The culprit is a constant on the left of a commutative operator; DAGs have it right. */
    CONSTANT_ON_LEFT,
    /** A commuted form is not made, since the twin has that source under the same predicates. */
    VARIANT_EXISTS,
    /**
     * The twin, defined earlier, has the same source, predicates and result. The entries are still
     * listed, since they count until the table's factoring merges them.
     */
    DUPLICATE
  }
}
