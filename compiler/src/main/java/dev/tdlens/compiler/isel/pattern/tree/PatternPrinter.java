package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Transform;

/** Writes pattern trees in LLVM's notation. */
final class PatternPrinter {
  private final PatternSet patterns;
  private final StringBuilder out;

  private PatternPrinter(PatternSet patterns, StringBuilder out) {
    this.patterns = patterns;
    this.out = out;
  }

  /** The notation of the {@code // Src:} and {@code // Dst:} lines of a matcher table. */
  static void print(PatternNode tree, PatternSet patterns, StringBuilder out) {
    new PatternPrinter(patterns, out).print(tree);
  }

  private void print(PatternNode node) {
    out.append(node.isLeaf() ? "" : "(");
    printSymbol(node.symbol());
    for (int i = 0; i < node.typeCount(); i++) {
      out.append(':').append(node.typeSet(i));
    }
    for (int i = 0; i < node.childCount(); i++) {
      out.append(i == 0 ? " " : ", ");
      print(node.child(i));
    }
    out.append(node.isLeaf() ? "" : ")");
    printSuffixes(node);
  }

  private void printSymbol(Symbol symbol) {
    if (symbol instanceof Intrinsic intrinsic) {
      out.append(patterns.target().idOf(intrinsic));
    } else if (symbol instanceof Symbol.Defined defined) {
      out.append(patterns.target().records().nameOf(defined.def()));
    } else {
      out.append(Symbols.text(symbol));
    }
  }

  private void printSuffixes(PatternNode node) {
    for (PredicateCall call : node.predicates()) {
      out.append("<<P:");
      if (call.scope() != null) {
        out.append(patterns.numberOf(call.scope())).append(':');
      }
      out.append("Predicate_").append(patterns.target().records().nameOf(call.predicate().def()));
      out.append(">>");
    }
    Transform transform = node.transform();
    if (transform != null) {
      out.append("<<X:");
      printSymbol(transform);
      out.append(">>");
    }
    if (node.name() != null) {
      out.append(":$").append(node.name());
    }
    for (ScopedName name : node.scopedNames()) {
      out.append(":$pred:").append(patterns.numberOf(name.scope())).append(':').append(name.name());
    }
  }
}
