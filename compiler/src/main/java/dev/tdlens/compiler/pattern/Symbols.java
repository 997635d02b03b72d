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

  /** The symbol as it is written, without the number of an anonymous def. */
  static String text(Symbol symbol) {
    if (symbol instanceof Symbol.Defined defined) {
      return defined.name();
    }
    return symbol instanceof Symbol.Literal literal ? Long.toString(literal.value()) : "?";
  }
}
