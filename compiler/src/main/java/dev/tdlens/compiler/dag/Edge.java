package dev.tdlens.compiler.dag;

import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.OptionalLong;

/** One result of a node, as an operand of another. */
public record Edge(Node node, int result) {
  public ValueType type() {
    return node.types().get(result);
  }

  public Opcode opcode() {
    return node.opcode();
  }

  public Edge operand(int index) {
    return node.operands().get(index);
  }

  public boolean isChain() {
    return type().is("Other") && !node.isInline();
  }

  public boolean isGlue() {
    return type().is("Glue");
  }

  /** How many operands, and results of the whole DAG, are this value. */
  public int useCount() {
    return node.useCount(result);
  }

  public boolean hasOneUse() {
    return useCount() == 1;
  }

  /** The value of a constant or a target constant. */
  public OptionalLong integer() {
    return node.detail() instanceof Detail.Constant constant
        ? OptionalLong.of(constant.value())
        : OptionalLong.empty();
  }

  /** As a dump shows an operand: {@code t27:1}, or {@code Constant:i32<5>}. */
  @Override
  public String toString() {
    if (node.isInline()) {
      return node.title() + ":" + node.typeList() + node.detail().suffix();
    }
    return result == 0 ? node.name() : node.name() + ":" + result;
  }
}
