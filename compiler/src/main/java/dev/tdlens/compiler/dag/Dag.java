package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The computation of one basic block: a graph of nodes, and the results that are wanted of it. Each
 * node lists its uses, so a change costs only as much as it touches. A faulty pattern can tie it
 * into a cycle, which every walk survives.
 */
public final class Dag {
  private final List<Use> roots = new ArrayList<>();
  private final Twins twins = new Twins();

  /** The nodes that were made, or lost their last use, since dead ones were last removed. */
  private final Deque<Node> suspects = new ArrayDeque<>();

  private final ValueType chainType;
  private final LlvmRelease release;

  /** Oldest first. Removed nodes stay until someone asks for the list. */
  private List<Node> nodes = new ArrayList<>();

  private boolean listsRemoved;
  private @Nullable Node entry;
  private int made;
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
    if (entry != null && !entry.isRemoved()) {
      return entry.result(0);
    }
    return add(Isd.ENTRY_TOKEN, List.of(chainType), List.of(), Detail.NONE).result(0);
  }

  /** Every node, oldest first. */
  public List<Node> nodes() {
    if (listsRemoved) {
      nodes = new ArrayList<>(nodes);
      nodes.removeIf(Node::isRemoved);
      listsRemoved = false;
    }
    return Collections.unmodifiableList(nodes);
  }

  /** The values and chains that are used outside the DAG. */
  public List<Edge> roots() {
    return Use.valuesOf(roots);
  }

  public void addRoot(Edge root) {
    roots.add(new Use(null, root));
  }

  /** The node with these parts: an equal one if it exists and makes no glue, else a new one. */
  public Node add(Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    boolean glues = !types.isEmpty() && types.get(types.size() - 1).is("Glue");
    Node twin = glues ? null : twins.find(opcode, types, operands, detail);
    return twin != null ? twin : addNumbered(nextId, opcode, types, operands, detail);
  }

  /** A plain operation with one result. */
  public Edge add(Opcode opcode, ValueType type, Edge... operands) {
    return add(opcode, List.of(type), List.of(operands), Detail.NONE).result(0);
  }

  /** A new node with the number that a dump gave it. */
  public Node addNumbered(
      int id, Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    Node node = new Node(this, id, made++, opcode, types, detail);
    node.setOperands(operands);
    nodes.add(node);
    twins.add(node);
    mayBeDead(node);
    if (opcode == Isd.ENTRY_TOKEN && (entry == null || entry.isRemoved())) {
      entry = node;
    }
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
    twins.remove(node);
    node.become(opcode, types, detail);
    node.setOperands(operands);
    twins.add(node);
  }

  /** Points every use of a value at another, but for those in the other's own node. */
  public void replaceUses(Edge from, Edge to) {
    for (Use use : from.node().uses()) {
      if (use.value().result() == from.result() && use.user != to.node()) {
        use.pointAt(to);
      }
    }
  }

  /** Follows a morph that moved a node's results: all uses are renumbered at once. */
  public void renumberResults(Node node, Map<Integer, Integer> moved) {
    for (Use use : node.uses()) {
      Integer place = moved.get(use.value().result());
      if (place != null) {
        use.pointAt(node.result(place));
      }
    }
  }

  void mayBeDead(Node node) {
    suspects.push(node);
  }

  /**
   * Removes the nodes that have no use, and those that only they used. Returns them oldest first.
   */
  public List<Node> removeDead() {
    List<Node> dead = new ArrayList<>();
    while (!suspects.isEmpty()) {
      Node node = suspects.pop();
      if (node.firstUse == null && !node.isRemoved()) {
        remove(node);
        dead.add(node);
      }
    }
    dead.sort(Node.OLDEST_FIRST);
    return dead;
  }

  /** Removes every node that no root needs, be it part of a cycle. It visits the whole DAG. */
  public void removeUnreachable() {
    Set<Node> live = Dependences.reachableFrom(roots().stream().map(Edge::node).toList());
    nodes().stream().filter(node -> !live.contains(node)).forEach(this::remove);
    suspects.clear();
  }

  private void remove(Node node) {
    twins.remove(node);
    node.remove();
    listsRemoved = true;
  }

  /** Every node, operands before their users, and otherwise oldest first. */
  public List<Node> topological() {
    List<Node> order = new ArrayList<>();
    // For each node by its age: 0 until it is entered, then 1 + the operands followed.
    int[] progress = new int[made];
    Deque<Node> path = new ArrayDeque<>();
    for (Node start : nodes()) {
      enter(start, path, progress);
      while (!path.isEmpty()) {
        Node node = path.element();
        int next = progress[node.age]++ - 1;
        if (next < node.operands().size()) {
          enter(node.operands().get(next).node(), path, progress);
        } else {
          order.add(path.pop());
        }
      }
    }
    return order;
  }

  private static void enter(Node node, Deque<Node> path, int[] progress) {
    if (progress[node.age] == 0) {
      progress[node.age] = 1;
      path.push(node);
    }
  }

  /** A snapshot, with the same node numbers. */
  public Dag copy() {
    Dag copy = new Dag(chainType, release);
    copy.nextId = nextId;
    Node[] copies = new Node[made];
    for (Node node : nodes()) {
      copies[node.age] =
          copy.addNumbered(node.id(), node.opcode(), node.types(), List.of(), node.detail());
    }
    UnaryOperator<Edge> copied = edge -> copies[edge.node().age].result(edge.result());
    for (Node node : topological()) {
      List<Edge> operands = node.operands().stream().map(copied).toList();
      copy.morph(copies[node.age], node.opcode(), node.types(), operands, node.detail());
    }
    roots().forEach(root -> copy.addRoot(copied.apply(root)));
    return copy;
  }

  /** The lines of a dump, as {@code llc} prints them. */
  public List<String> dump() {
    Set<Edge> results = new HashSet<>(roots());
    return topological().stream()
        .filter(node -> !node.isInline() || results.contains(node.result(0)))
        .map(Node::toString)
        .toList();
  }

  @Override
  public String toString() {
    return String.join("\n", dump());
  }
}
