package dev.tdlens.compiler.isel.run.input;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Undoes inlining: finds the nodes of a tree that stood for a fragment's parameters. */
record FragmentArguments(Target target) {
  /** In the order of the parameters; none if the node has the shape of no alternative. */
  Optional<List<PatternNode>> of(Fragment fragment, PatternNode node) {
    for (Value alternative : fragment.alternatives()) {
      Map<String, PatternNode> bound = new HashMap<>();
      if (bind(alternative, node, bound) && bound.keySet().containsAll(fragment.parameters())) {
        return Optional.of(fragment.parameters().stream().map(bound::get).toList());
      }
    }
    return Optional.empty();
  }

  private boolean bind(Value tree, PatternNode node, Map<String, PatternNode> bound) {
    if (!(tree instanceof DagValue call) || call.size() == 0) {
      return true;
    }
    List<PatternNode> operands = operandsOf(call.operator(), node).orElse(List.of());
    if (operands.size() != call.size()) {
      return false;
    }
    for (int i = 0; i < call.size(); i++) {
      String name = call.argumentName(i);
      if (name != null) {
        bound.putIfAbsent(name, operands.get(i));
      }
      if (!bind(call.argument(i), operands.get(i), bound)) {
        return false;
      }
    }
    return true;
  }

  private Optional<List<PatternNode>> operandsOf(Value operator, PatternNode node) {
    if (!(operator instanceof Def def) || def.isA("ValueType")) {
      return Optional.of(List.of(node));
    }
    Symbol symbol = target.symbol(def);
    if (symbol == null) {
      return Optional.empty();
    }
    if (symbol instanceof Fragment inner) {
      return of(inner, node);
    } else if (symbol.equals(node.intrinsic())) {
      return Optional.of(node.children().subList(1, node.childCount()));
    }
    return symbol.equals(node.symbol()) ? Optional.of(node.children()) : Optional.empty();
  }
}
