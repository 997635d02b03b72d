package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Dependences;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.node.Isd;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** When nodes with chains may become part of one instruction, and which chain that gets. */
final class ChainFolding {
  private ChainFolding() {}

  /**
   * Why the last value of a path from the root may not be folded; null if it may. Folding must not
   * repeat the access, and the instruction must not come to depend on itself.
   */
  static @Nullable Obstacle obstacle(List<Edge> path) {
    Edge folded = path.get(path.size() - 1);
    for (Edge between : path.subList(1, path.size() - 1)) {
      if (valueUses(between.node()) > 1) {
        return new Obstacle.SharedReader(folded.node(), between.node());
      }
    }
    if (!folded.hasOneUse()) {
      return new Obstacle.OtherUses(folded);
    }
    Node user = path.get(path.size() - 2).node();
    return reachedAnotherWay(folded.node(), user, path.get(0).node())
        ? new Obstacle.Cycle(folded.node())
        : null;
  }

  private static int valueUses(Node node) {
    int uses = 0;
    for (int i = 0; i < node.types().size(); i++) {
      uses += node.result(i).isChain() ? 0 : node.result(i).useCount();
    }
    return uses;
  }

  /** Chains into the root are left to {@link #inputs}, unless glue makes the root part of more. */
  private static boolean reachedAnotherWay(Node folded, Node user, Node root) {
    Node last = lastGlued(root);
    Set<Node> otherInputs = new HashSet<>();
    for (Node start : List.of(user, last)) {
      for (Edge operand : start.operands()) {
        if (operand.node() != folded && !(operand.isChain() && last == root)) {
          otherInputs.add(operand.node());
        }
      }
    }
    return folded == user || Dependences.exist(List.of(folded), otherInputs, user);
  }

  private static Node lastGlued(Node first) {
    Set<Node> seen = new HashSet<>();
    Node last = first;
    while (seen.add(last)) {
      last = last.gluedUsers().stream().findFirst().orElse(last);
    }
    return last;
  }

  /** The chains that enter a group of nodes from outside; null if one also leaves it first. */
  static @Nullable List<Edge> inputs(List<Node> group) {
    Deque<Edge> pending = new ArrayDeque<>();
    for (Node node : group) {
      node.operands().stream().limit(1).filter(Edge::isChain).forEach(pending::add);
    }
    if (group.size() == 1) {
      return List.copyOf(pending);
    }
    Set<Node> seen = new HashSet<>(group);
    List<Edge> inputs = new ArrayList<>();
    while (!pending.isEmpty()) {
      Edge chain = pending.remove();
      if (chain.node().is(Isd.TOKEN_FACTOR) && seen.add(chain.node())) {
        pending.addAll(chain.node().operands());
      } else if (!chain.node().is(Isd.ENTRY_TOKEN) && seen.add(chain.node())) {
        inputs.add(chain);
      }
    }
    Set<Node> entering = inputs.stream().map(Edge::node).collect(Collectors.toSet());
    return Dependences.exist(group, entering, null) ? null : inputs;
  }
}
