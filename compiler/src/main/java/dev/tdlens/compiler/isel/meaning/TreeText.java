package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.Symbol;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes a tree for a reader who compares values, and so must see how wide each access is. */
public final class TreeText {
  private TreeText() {}

  /**
   * In pattern syntax. A comparison, load or store goes by its fragment, and a name stands without
   * its class.
   */
  public static String of(PatternNode node) {
    if (node.symbol() instanceof Symbol.Literal literal && literal.value() > 0xfff) {
      return "0x" + Long.toHexString(literal.value());
    } else if (node.is("setcc")
        && node.childCount() == 3
        && node.fragment() != null
        && node.child(2).is(Atom.Kind.CONDITION_CODE)) {
      String condition = node.child(2).toString().toLowerCase(Locale.ROOT);
      return "(%s %s, %s)".formatted(condition, of(node.child(0)), of(node.child(1)));
    } else if (node.childCount() == 0) {
      return node.name() == null ? node.toString() : "$" + node.name();
    }
    String operator = Symbols.text(node.symbol());
    for (PredicateCall call : node.predicates()) {
      boolean access = node.has(NodeProperty.MAY_LOAD) || node.has(NodeProperty.MAY_STORE);
      operator =
          access && !call.predicate().def().isAnonymous()
              ? call.predicate().def().name()
              : operator;
    }
    Intrinsic called = node.intrinsic();
    return node.children().stream()
        .skip(called == null ? 0 : 1)
        .map(child -> " " + of(child))
        .collect(Collectors.joining(",", "(" + (called == null ? operator : called.name()), ")"));
  }
}
