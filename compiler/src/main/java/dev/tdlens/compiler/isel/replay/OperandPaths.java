package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.run.input.InputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Names a value by the way to it from a node: {@code 1.0} is the first operand of the second
 * operand, and the empty path is the node's first result.
 */
final class OperandPaths {
  private OperandPaths() {}

  /** The shortest path. The value must be one that a match on the node has reached. */
  static String to(Edge value, Node root) {
    Map<Edge, String> paths = new HashMap<>(Map.of(root.result(0), ""));
    Deque<Edge> pending = new ArrayDeque<>(paths.keySet());
    while (!paths.containsKey(value)) {
      Edge next = pending.remove();
      String path = Objects.requireNonNull(paths.get(next));
      List<Edge> operands = next.node().operands();
      for (int i = 0; i < operands.size(); i++) {
        if (paths.putIfAbsent(operands.get(i), path.isEmpty() ? "" + i : path + "." + i) == null) {
          pending.add(operands.get(i));
        }
      }
    }
    return Objects.requireNonNull(paths.get(value));
  }

  /** Throws {@link InputException} if the path leads nowhere. */
  static Edge follow(String path, Node root) {
    Edge value = root.result(0);
    try {
      for (String index : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
        value = value.operand(Integer.parseInt(index));
      }
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new InputException("the recording is damaged: " + root + " has no operand " + path);
    }
    return value;
  }
}
