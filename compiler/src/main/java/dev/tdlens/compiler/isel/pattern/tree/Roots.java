package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;

/**
 * What the matcher first asks of a node. Entries that differ in it have no bearing on each other.
 */
public final class Roots {
  /** The root of a leaf that takes any node, and so competes with all other roots. */
  public static final String OPEN = "*";

  private Roots() {}

  /**
   * The opcode that a source's root must have, or else some text that stands for its form. Each
   * intrinsic counts as an opcode, as tens of thousands of entries may share the real one.
   */
  public static String of(PatternNode source) {
    Symbol symbol = source.symbol();
    if (symbol instanceof SdNode operator) {
      Intrinsic called = source.intrinsic();
      return called == null ? of(operator.opcode()) : called.def().name();
    } else if (symbol instanceof Symbol.Literal) {
      return of(Isd.CONSTANT);
    } else if (symbol instanceof ComplexPattern complex) {
      return complex.function();
    }
    return isOpen(source) ? OPEN : ((Symbol.Defined) symbol).def().name();
  }

  /** The root of the sources that start with an operation. */
  public static String of(Opcode opcode) {
    return opcode.name();
  }

  /** Whether a node is a leaf that takes any value of its type. */
  public static boolean isOpen(PatternNode node) {
    if (node.symbol() instanceof Atom atom) {
      return switch (atom.kind()) {
        case VALUE_TYPE -> node.name() != null;
        case CONDITION_CODE, ALL_ONES, ALL_ZEROS -> false;
        default -> true;
      };
    }
    return node.symbol() == Symbol.Wildcard.ANY;
  }
}
