package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A node of one {@link Dag}, which alone changes it. */
public final class Node {
  private final Dag dag;
  private final int id;
  private Opcode opcode;
  private List<ValueType> types;
  private List<Edge> operands;
  private Detail detail;

  Node(Dag dag, int id, Opcode opcode, List<ValueType> types, List<Edge> operands, Detail detail) {
    this.dag = dag;
    this.id = id;
    this.opcode = opcode;
    this.types = List.copyOf(types);
    this.operands = List.copyOf(operands);
    this.detail = detail;
  }

  void become(Opcode newOpcode, List<ValueType> newTypes, Detail newDetail) {
    opcode = newOpcode;
    types = List.copyOf(newTypes);
    detail = newDetail;
  }

  void setOperands(List<Edge> newOperands) {
    operands = List.copyOf(newOperands);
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

  /** The nodes that read any of its results, each once. */
  public List<Node> users() {
    List<Node> users = new ArrayList<>();
    for (Node other : dag.nodes()) {
      if (other.reads(this)) {
        users.add(other);
      }
    }
    return users;
  }

  /** The nodes that take its glue: one at most, in a sound DAG. */
  public List<Node> gluedUsers() {
    Edge glue = glueResult();
    return glue == null
        ? List.of()
        : users().stream().filter(user -> user.operands().contains(glue)).toList();
  }

  private boolean reads(Node other) {
    for (Edge operand : operands) {
      if (operand.node() == other) {
        return true;
      }
    }
    return false;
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
