package dev.tdlens.compiler.pattern;

import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.target.Atom;
import dev.tdlens.compiler.target.ComplexPattern;
import dev.tdlens.compiler.target.Symbol;

/** Questions about a symbol that finished and unfinished trees share. */
final class Symbols {
  private Symbols() {}

  static int machineOperandCount(Symbol symbol) {
    if (symbol instanceof ComplexPattern complex) {
      return complex.operandCount();
    }
    return symbol instanceof Atom atom && atom.def().find("MIOperandInfo") instanceof DagValue parts
        ? Math.max(1, parts.size())
        : 1;
  }

  /** Whether a result can make an operand of a leaf with this symbol and no name. */
  static boolean isConstantOperand(Symbol symbol) {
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

  /** The symbol as it is written, without the number of an anonymous def. */
  static String text(Symbol symbol) {
    if (symbol instanceof Symbol.Defined defined) {
      return defined.name();
    }
    return symbol instanceof Symbol.Literal literal ? Long.toString(literal.value()) : "?";
  }
}
