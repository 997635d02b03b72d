package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A graph of nodes and the results that are wanted of it. It is the size of one basic block, so
 * uses are found by looking. A faulty pattern can tie it into a cycle, which every walk survives.
 */
public final class Dag {
  private final List<Node> nodes = new ArrayList<>();
  private final List<Edge> roots = new ArrayList<>();
  private final ValueType chainType;
  private final LlvmRelease release;
  private int nextId;

  public Dag(Target target) {
    this(Objects.requireNonNull(target.types().named("Other")), target.release());
  }

  private Dag(ValueType chainType, LlvmRelease release) {
    this.chainType = chainType;
    this.release = release;
  }

  /** The release in whose words its nodes are printed. */
  public LlvmRelease release() {
    return release;
  }

  /** {@code Other}: the type of chains, and of operands that are no values. */
  public ValueType chainType() {
    return chainType;
  }

  /** The node that every chain starts from. */
  public Edge entry() {
    for (Node node : nodes) {
      if (node.is(Isd.ENTRY_TOKEN)) {
        return node.result(0);
      }
    }
    return add(Isd.ENTRY_TOKEN, List.of(chainType), List.of(), Detail.NONE).result(0);
  }

  /** Every node, oldest first. */
  public List<Node> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  /** The values and chains that are used outside the DAG. */
  public List<Edge> roots() {
    return Collections.unmodifiableList(roots);
  }

  public void addRoot(Edge root) {
    roots.add(root);
  }

  /** The node with these parts: an equal one if it exists and makes no glue, else a new one. */
  public Node add(Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    for (Node node : nodes) {
      if (node.is(opcode)
          && node.detail().equals(detail)
          && node.operands().equals(operands)
          && node.types().equals(types)
          && node.glueResult() == null) {
        return node;
      }
    }
    return addNumbered(nextId, opcode, types, operands, detail);
  }

  /** A plain operation with one result. */
  public Edge add(Opcode opcode, ValueType type, Edge... operands) {
    return add(opcode, List.of(type), List.of(operands), Detail.NONE).result(0);
  }

  /** A new node with the number that a dump gave it. */
  public Node addNumbered(
      int id, Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    Node node = new Node(this, id, opcode, types, operands, detail);
    nodes.add(node);
    reserveIds(id);
    return node;
  }

  /** The number that the next new node gets. */
  public int nextId() {
    return nextId;
  }

  /** Keeps new nodes from taking any number up to this one. */
  public void reserveIds(int highest) {
    nextId = Math.max(nextId, highest + 1);
  }

  public Edge leaf(Opcode opcode, ValueType type, Detail detail) {
    return add(opcode, List.of(type), List.of(), detail).result(0);
  }

  /** A scalar constant; the value is cut to the type's width. */
  public Edge constant(long value, ValueType type) {
    return leaf(Isd.CONSTANT, type, Detail.Constant.of(value, type));
  }

  public Edge targetConstant(long value, ValueType type) {
    return leaf(Isd.TARGET_CONSTANT, type, Detail.Constant.of(value, type));
  }

  /** Turns a node into another in place; its users keep pointing at it. */
  public void morph(
      Node node, Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    node.become(opcode, types, detail);
    node.setOperands(operands);
  }

  /** Points every use of a value at another, but for those in the other's own node. */
  public void replaceUses(Edge from, Edge to) {
    UnaryOperator<Edge> swap = edge -> edge.equals(from) ? to : edge;
    for (Node node : nodes) {
      if (node.operands().contains(from) && node != to.node()) {
        node.setOperands(node.operands().stream().map(swap).toList());
      }
    }
    roots.replaceAll(swap);
  }

  /** Follows a morph that moved a node's results: all uses are renumbered at once. */
  public void renumberResults(Node node, Map<Integer, Integer> moved) {
    UnaryOperator<Edge> renumber =
        edge ->
            edge.node() == node
                ? node.result(moved.getOrDefault(edge.result(), edge.result()))
                : edge;
    for (Node user : node.users()) {
      user.setOperands(user.operands().stream().map(renumber).toList());
    }
    roots.replaceAll(renumber);
  }

  int useCount(Edge value) {
    int count = Collections.frequency(roots, value);
    for (Node node : nodes) {
      count += Collections.frequency(node.operands(), value);
    }
    return count;
  }

  /** Removes the nodes that no root needs, and returns them. */
  public List<Node> removeDead() {
    Set<Node> live = reachableFrom(roots.stream().map(Edge::node).toList());
    List<Node> dead = nodes.stream().filter(node -> !live.contains(node)).toList();
    nodes.retainAll(live);
    return dead;
  }

  /** The given nodes and all that they read, directly or not. */
  public static Set<Node> reachableFrom(Collection<Node> starts) {
    Set<Node> reached = new HashSet<>(starts);
    Deque<Node> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      for (Edge operand : pending.pop().operands()) {
        if (reached.add(operand.node())) {
          pending.push(operand.node());
        }
      }
    }
    return reached;
  }

  /** Every node, operands before their users, and otherwise oldest first. */
  public List<Node> topological() {
    Set<Node> entered = new HashSet<>();
    Set<Node> done = new LinkedHashSet<>();
    Deque<Node> path = new ArrayDeque<>();
    for (Node start : nodes) {
      if (entered.add(start)) {
        path.push(start);
      }
      while (!path.isEmpty()) {
        if (!descend(path, entered)) {
          done.add(path.pop());
        }
      }
    }
    return new ArrayList<>(done);
  }

  private static boolean descend(Deque<Node> path, Set<Node> entered) {
    for (Edge operand : path.element().operands()) {
      if (entered.add(operand.node())) {
        path.push(operand.node());
        return true;
      }
    }
    return false;
  }

  /** A snapshot, with the same node numbers. */
  public Dag copy() {
    Dag copy = new Dag(chainType, release);
    copy.nextId = nextId;
    Map<Node, Node> twins = new HashMap<>();
    for (Node node : nodes) {
      twins.put(
          node, copy.addNumbered(node.id(), node.opcode(), node.types(), List.of(), node.detail()));
    }
    UnaryOperator<Edge> twin =
        edge -> twins.getOrDefault(edge.node(), edge.node()).result(edge.result());
    twins.forEach((node, other) -> other.setOperands(node.operands().stream().map(twin).toList()));
    roots.forEach(root -> copy.roots.add(twin.apply(root)));
    return copy;
  }

  /** The lines of a dump, as {@code llc} prints them. */
  public List<String> dump() {
    return topological().stream()
        .filter(node -> !node.isInline() || roots.contains(node.result(0)))
        .map(Node::toString)
        .toList();
  }

  @Override
  public String toString() {
    return String.join("\n", dump());
  }
}
