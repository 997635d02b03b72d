package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.record.DagValue;

/** Questions about a symbol that finished and unfinished trees share. */
public final class Symbols {
  private Symbols() {}

  public static int machineOperandCount(Symbol symbol) {
    if (symbol instanceof ComplexPattern complex) {
      return complex.operandCount();
    }
    return symbol instanceof Atom atom && atom.def().find("MIOperandInfo") instanceof DagValue parts
        ? Math.max(1, parts.size())
        : 1;
  }

  /** Whether a result can make an operand of a leaf with this symbol and no name. */
  public static boolean isConstantOperand(Symbol symbol) {
    if (!(symbol instanceof Atom atom)) {
      return symbol instanceof Symbol.Literal;
    }
    return switch (atom.kind()) {
      case REGISTER, REGISTER_CLASS, SUB_REGISTER_INDEX, ZERO_REGISTER, UNDEF_TIED_INPUT -> true;
      case REGISTER_OPERAND ->
          atom.registerClass() != null && atom.registerClass().isA("RegisterClass");
      default -> false;
    };
  }

  /** The symbol as it is written, or the class of an anonymous def. */
  public static String text(Symbol symbol) {
    if (symbol instanceof Symbol.Defined defined) {
      return defined.def().label();
    }
    return symbol instanceof Symbol.Literal literal ? Long.toString(literal.value()) : "?";
  }
}
