package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One operation of a {@link Dag}, which alone changes it. It knows its operands and its users. */
public final class Node {
  static final Comparator<Node> OLDEST_FIRST = Comparator.comparingInt(node -> node.age);

  /** How many nodes the DAG had made before it. */
  final int age;

  @Nullable Use firstUse;
  private final Dag dag;
  private final int id;
  private Opcode opcode;
  private List<ValueType> types;
  private Detail detail;
  private List<Use> inputs = List.of();
  private List<Edge> operands = List.of();
  private int[] useCounts;
  private int rank;
  private boolean removed;

  Node(Dag dag, int id, int age, Opcode opcode, List<ValueType> types, Detail detail) {
    this.dag = dag;
    this.id = id;
    this.age = age;
    this.opcode = opcode;
    this.types = List.copyOf(types);
    this.detail = detail;
    useCounts = new int[types.size()];
  }

  void become(Opcode newOpcode, List<ValueType> newTypes, Detail newDetail) {
    opcode = newOpcode;
    types = List.copyOf(newTypes);
    detail = newDetail;
  }

  void setOperands(List<Edge> values) {
    List<Use> old = inputs;
    inputs = new ArrayList<>(values.size());
    int least = 0;
    for (Edge value : values) {
      inputs.add(new Use(this, value));
      least = Math.max(least, value.node().rank + 1);
    }
    operands = Use.valuesOf(inputs);
    old.forEach(Use::leave);
    rankAtLeast(least);
  }

  /** Gives up its uses of its operands. It can still be printed. */
  void remove() {
    removed = true;
    inputs.forEach(Use::leave);
  }

  /** Whether the DAG has dropped it as dead. */
  public boolean isRemoved() {
    return removed;
  }

  /** Never less than that of an operand, so a search for a node can stop at greater ranks. */
  int rank() {
    return rank;
  }

  void rankAtLeast(int least) {
    if (rank >= least) {
      return;
    }
    rank = least;
    Deque<Node> raised = new ArrayDeque<>(2);
    for (Node node = this; node != null; node = raised.poll()) {
      for (Use use = node.firstUse; use != null; use = use.next) {
        if (use.user != null && use.user.rank < least) {
          use.user.rank = least;
          raised.add(use.user);
        }
      }
    }
  }

  void count(int result, int change) {
    if (result >= useCounts.length) {
      useCounts = Arrays.copyOf(useCounts, result + 1);
    }
    useCounts[result] += change;
  }

  int useCount(int result) {
    return result < useCounts.length ? useCounts[result] : 0;
  }

  /** A copy of the use list, which the caller may go on to change. */
  List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  public Dag dag() {
    return dag;
  }

  /** The number in the node's name. A copy of the DAG keeps it. */
  public int id() {
    return id;
  }

  public String name() {
    return "t" + id;
  }

  public Opcode opcode() {
    return opcode;
  }

  public boolean is(Opcode wanted) {
    return opcode == wanted;
  }

  /** The types of all results: values, then the chain, then the glue. */
  public List<ValueType> types() {
    return types;
  }

  /** The chain if there is one, then values, then the glue. Instructions put the chain after. */
  public List<Edge> operands() {
    return operands;
  }

  public Detail detail() {
    return detail;
  }

  public Edge result(int index) {
    return new Edge(this, index);
  }

  /** The instruction, once the node is selected. */
  public @Nullable Instruction instruction() {
    return detail instanceof Detail.Machine machine ? machine.instruction() : null;
  }

  public @Nullable Edge chainResult() {
    for (int i = types.size() - 1; i >= 0; i--) {
      if (result(i).isChain()) {
        return result(i);
      }
    }
    return null;
  }

  public @Nullable Edge glueResult() {
    int last = types.size() - 1;
    return last >= 0 && types.get(last).is("Glue") ? result(last) : null;
  }

  public @Nullable Edge glueOperand() {
    int last = operands.size() - 1;
    return last >= 0 && operands.get(last).isGlue() ? operands.get(last) : null;
  }

  /** The nodes that read any of its results, each once and oldest first. */
  public List<Node> users() {
    return usersOf(value -> true);
  }

  /** The nodes that take its glue: one at most, in a sound DAG. */
  public List<Node> gluedUsers() {
    Edge glue = glueResult();
    return glue == null || glue.useCount() == 0 ? List.of() : usersOf(glue::equals);
  }

  private List<Node> usersOf(Predicate<Edge> wanted) {
    Set<Node> users = new TreeSet<>(OLDEST_FIRST);
    for (Use use = firstUse; use != null; use = use.next) {
      if (use.user != null && wanted.test(use.value())) {
        users.add(use.user);
      }
    }
    return List.copyOf(users);
  }

  /** Whether a dump spells it out where it is used, as it does constants and registers. */
  public boolean isInline() {
    return operands.isEmpty()
        && !is(Isd.ENTRY_TOKEN)
        && !(detail instanceof Detail.Argument || detail instanceof Detail.Machine);
  }

  /** The opcode as a dump spells it. */
  public String title() {
    if (detail instanceof Detail.Condition condition) {
      return condition.name().toLowerCase(Locale.ROOT);
    }
    if (detail instanceof Detail.Constant constant && constant.opaque()) {
      return "Opaque" + opcode.spelling(dag.release());
    }
    return detail instanceof Detail.TypeOperand ? "ValueType" : opcode.spelling(dag.release());
  }

  /** The result types as a dump spells them: {@code i32,ch}. */
  public String typeList() {
    StringJoiner list = new StringJoiner(",");
    for (ValueType type : types) {
      list.add(type.is("Other") ? "ch" : type.is("Glue") ? "glue" : type.name());
    }
    return list.toString();
  }

  /** The node's line in a dump: {@code t28: i32,glue = adde t46, t44, t27:1}. */
  @Override
  public String toString() {
    StringBuilder line = new StringBuilder(name());
    line.append(": ").append(typeList()).append(" = ").append(title()).append(detail.suffix());
    for (int i = 0; i < operands.size(); i++) {
      line.append(i == 0 ? " " : ", ").append(operands.get(i));
    }
    return line.toString();
  }
}
