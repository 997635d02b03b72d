package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the node of a DAG that has given parts, so that the DAG holds each value once. */
final class Twins {
  private record Leaf(Opcode opcode, List<ValueType> types, Detail detail) {
    static Leaf of(Node node) {
      return new Leaf(node.opcode(), node.types(), node.detail());
    }
  }

  /** The nodes without operands. Any other is found among the users of one of its operands. */
  private final Map<Leaf, NavigableSet<Node>> leaves = new HashMap<>();

  void add(Node node) {
    if (node.operands().isEmpty()) {
      leaves.computeIfAbsent(Leaf.of(node), leaf -> new TreeSet<>(Node.OLDEST_FIRST)).add(node);
    }
  }

  void remove(Node node) {
    if (node.operands().isEmpty()) {
      leaves.computeIfPresent(
          Leaf.of(node), (leaf, alike) -> alike.remove(node) && alike.isEmpty() ? null : alike);
    }
  }

  /** The oldest node with these parts; null if there is none. */
  @Nullable Node find(Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    if (operands.isEmpty()) {
      NavigableSet<Node> alike = leaves.get(new Leaf(opcode, types, detail));
      return alike == null ? null : alike.first();
    }
    Edge rarest = operands.get(0);
    for (Edge operand : operands) {
      rarest = operand.useCount() < rarest.useCount() ? operand : rarest;
    }
    Node oldest = null;
    for (Use use = rarest.node().firstUse; use != null; use = use.next) {
      Node user = use.user;
      if (user != null
          && user.is(opcode)
          && (oldest == null || user.age < oldest.age)
          && user.operands().equals(operands)
          && user.types().equals(types)
          && user.detail().equals(detail)) {
        oldest = user;
      }
    }
    return oldest;
  }
}
