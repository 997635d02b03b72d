package dev.tdlens.compiler.isel.run.emit;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts a DAG in source order, with operands before their users and glued nodes side by side. A
 * constant has no place in the source, so it comes just before its first user.
 */
final class Schedule {
  private final Set<Node> entered = new HashSet<>();
  private final List<Node> order = new ArrayList<>();

  private final Set<Node> constants = new HashSet<>();

  private Schedule() {}

  static List<Node> of(Dag dag) {
    Schedule schedule = new Schedule();
    List<Node> nodes = dag.topological();
    for (Node node : nodes) {
      if (node.operands().stream().allMatch(schedule::isConstant)
          && (node.isInline() || node.instruction() != null)) {
        schedule.constants.add(node);
      }
    }
    nodes.stream().filter(node -> !schedule.constants.contains(node)).forEach(schedule::place);
    nodes.forEach(schedule::place);
    return schedule.order;
  }

  private boolean isConstant(Edge value) {
    return constants.contains(value.node());
  }

  private void place(Node node) {
    if (entered.contains(node)) {
      return;
    }
    List<Node> group = gluedTo(node);
    entered.addAll(group);
    for (Node member : group) {
      member.operands().stream()
          .sorted(Comparator.comparing(this::isConstant))
          .forEach(operand -> place(operand.node()));
    }
    order.addAll(group);
  }

  private List<Node> gluedTo(Node node) {
    Set<Node> above = new HashSet<>();
    Node first = node;
    for (Edge glue = node.glueOperand();
        glue != null && !entered.contains(glue.node()) && above.add(first);
        glue = first.glueOperand()) {
      first = glue.node();
    }
    Set<Node> group = new LinkedHashSet<>();
    Node last = first;
    while (!entered.contains(last) && group.add(last)) {
      last = last.gluedUsers().stream().findFirst().orElse(last);
    }
    group.add(node);
    return List.copyOf(group);
  }
}
