package dev.tdlens.compiler.check.reach;

import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.fragment.ImmediateSet;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.pattern.PredicateCall;
import dev.tdlens.compiler.target.Symbol;
import dev.tdlens.compiler.target.type.ValueType;

/** The constants that a literal, or an immediate with its predicates, lets through. */
public final class Immediates {
  private Immediates() {}

  /** Whether {@link #acceptedBy} can speak of a node. */
  public static boolean isConstant(PatternNode node) {
    return (node.symbol() instanceof Symbol.Literal || Shapes.isImmediate(node))
        && node.typeCount() == 1
        && node.type(0).isScalarInteger()
        && node.type(0).bits() <= Long.SIZE;
  }

  /** The constants of a type that have some of a mask's bits and no others. */
  static ImmediateSet within(long mask, ValueType type, Lowering lowering) {
    ImmediateSet set = lowering.fragments().any(type).minus(lowering.fragments().only(0, type));
    for (int bit = 0; bit < type.bits(); bit++) {
      set = (mask >>> bit & 1) == 0 ? set.when(set.logic().bit(bit).not()) : set;
    }
    return set;
  }

  public static ImmediateSet acceptedBy(PatternNode constant, Lowering lowering) {
    ValueType type = constant.type(0);
    ImmediateSet set =
        constant.symbol() instanceof Symbol.Literal literal
            ? lowering.fragments().only(literal.value(), type)
            : lowering.fragments().any(type);
    for (PredicateCall call : constant.predicates()) {
      set = set.and(lowering.fragments().accepted(call.predicate().def(), type));
    }
    return set;
  }
}
