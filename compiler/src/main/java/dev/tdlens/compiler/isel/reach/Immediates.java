package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.type.ValueType;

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
  static IntegerSet within(long mask, ValueType type, CppFacts cpp) {
    IntegerSet set = cpp.fragments().any(type).minus(cpp.fragments().only(0, type));
    for (int bit = 0; bit < type.bits(); bit++) {
      set = (mask >>> bit & 1) == 0 ? set.when(set.logic().bit(bit).not()) : set;
    }
    return set;
  }

  public static IntegerSet acceptedBy(PatternNode constant, CppFacts cpp) {
    ValueType type = constant.type(0);
    IntegerSet set =
        constant.symbol() instanceof Symbol.Literal literal
            ? cpp.fragments().only(literal.value(), type)
            : cpp.fragments().any(type);
    for (PredicateCall call : constant.predicates()) {
      set = set.and(cpp.fragments().accepted(call.predicate().def(), type));
    }
    return set;
  }
}
