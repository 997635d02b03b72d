package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.grammar.text.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a pattern tree as its author did, with the fragments that inlining took out put back. */
final class SourceWords {
  private record Call(String head, List<PatternNode> arguments) {}

  private SourceWords() {}

  static String of(PatternNode tree, boolean typed) {
    return of(tree, true, typed);
  }

  private static String of(PatternNode node, boolean startsUse, boolean typed) {
    Call call = callOf(node, startsUse);
    StringBuilder out = new StringBuilder(node.symbol() == Symbol.Wildcard.ANY ? "" : call.head);
    for (int i = 0; typed && i < node.typeCount(); i++) {
      String type =
          node.typeSet(i).single() == null ? node.typeSet(i).toString() : node.type(i).name();
      if (!type.contentEquals(out)) {
        out.append(out.isEmpty() ? "" : ":").append(type);
      }
    }
    for (int i = 0; i < call.arguments.size(); i++) {
      PatternNode argument = call.arguments.get(i);
      out.append(i == 0 ? " " : ", ")
          .append(of(argument, !argument.span().equals(node.span()), typed));
    }
    String text = call.arguments.isEmpty() ? out.toString() : "(" + out + ")";
    return node.name() == null ? text : text + (text.isEmpty() ? "$" : ":$") + node.name();
  }

  /** Names one node, so a fragment counts only if it is no more than that node. */
  static String headOf(PatternNode node) {
    return callOf(
            node, node.childCount() == 0 && node.predicates().isEmpty() && isLeafFragment(node))
        .head;
  }

  private static boolean isLeafFragment(PatternNode node) {
    Fragment fragment = node.fragment();
    return fragment != null && fragment.def().isA("PatLeaf");
  }

  private static Call callOf(PatternNode node, boolean startsUse) {
    Fragment fragment = node.fragment();
    // Of a fragment with alternatives, the one that this tree took says more than the name.
    if (fragment != null && fragment.alternatives().size() == 1 && startsUse) {
      Map<Span, PatternNode> arguments = new HashMap<>();
      collectArguments(node, node.span(), arguments);
      if (arguments.size() == fragment.parameters().size()
          && arguments.keySet().stream().allMatch(at -> at.anchor().equals(node.span().anchor()))) {
        return new Call(
            fragment.def().label(),
            arguments.values().stream()
                .sorted(Comparator.comparingInt(argument -> argument.span().start()))
                .toList());
      }
    }
    Intrinsic called = node.intrinsic();
    List<PatternNode> children = node.children().subList(called == null ? 0 : 1, node.childCount());
    String head = Symbols.text(called == null ? node.symbol() : called);
    for (PredicateCall call : node.predicates()) {
      NodePredicate test = call.predicate();
      if (test.def().find("Operands") instanceof DagValue ops && ops.size() == children.size()) {
        head = test.def().label();
      }
    }
    return new Call(head, children);
  }

  /** The nodes of a fragment all stand at its use, and its arguments at their own places. */
  private static void collectArguments(PatternNode node, Span use, Map<Span, PatternNode> into) {
    for (PatternNode child : node.children()) {
      if (child.span().equals(use)) {
        collectArguments(child, use, into);
      } else {
        into.putIfAbsent(child.span(), child);
      }
    }
  }
}
