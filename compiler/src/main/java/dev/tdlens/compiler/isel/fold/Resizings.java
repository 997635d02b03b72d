package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Detail.Memory;
import dev.tdlens.compiler.dag.Detail.Resize;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Opcodes;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out Expand for the extending loads and truncating stores of scalar integers. */
record Resizings(Legality legality) {
  /** What was done, in words; null if it is not modelled. */
  @Nullable String expand(Node node, Memory access) {
    ValueType narrow = access.type();
    if (narrow == null || !narrow.isScalarInteger() || !access.indexing().isEmpty()) {
      return null;
    }
    return node.is(Opcodes.LOAD) ? load(node, access, narrow) : store(node, access, narrow);
  }

  private @Nullable String load(Node node, Memory access, ValueType narrow) {
    Dag dag = node.dag();
    ValueType wide = node.types().get(0);
    boolean signed = access.resize() == Resize.SIGN_EXTEND;
    if (legality.objectionTo(Resize.ANY_EXTEND, wide, narrow) == null) {
      Edge loaded = reload(node, wide, access.resized(Resize.ANY_EXTEND));
      Edge type = dag.leaf(Opcodes.VALUE_TYPE, dag.chainType(), new Detail.TypeOperand(narrow));
      Edge value =
          signed
              ? dag.add("ISD::SIGN_EXTEND_INREG", wide, loaded, type)
              : dag.add("ISD::AND", wide, loaded, dag.constant(~(-1L << narrow.bits()), wide));
      dag.replaceUses(node.result(0), value);
      return "it becomes a load that leaves the high bits open, and " + value.node().title();
    } else if (legality.isIllegal(narrow)) {
      return null;
    }
    String extension = signed ? "SIGN" : access.resize() == Resize.ZERO_EXTEND ? "ZERO" : "ANY";
    Edge loaded = reload(node, narrow, access.resized(Resize.NONE));
    dag.replaceUses(node.result(0), dag.add("ISD::" + extension + "_EXTEND", wide, loaded));
    return "it becomes a plain load and an extension";
  }

  private static Edge reload(Node old, ValueType type, Memory access) {
    Dag dag = old.dag();
    Node load = dag.add(Opcodes.LOAD, List.of(type, dag.chainType()), old.operands(), access);
    dag.replaceUses(old.result(1), load.result(1));
    return load.result(0);
  }

  private @Nullable String store(Node node, Memory access, ValueType narrow) {
    if (legality.isIllegal(narrow)) {
      return null;
    }
    List<Edge> operands = new ArrayList<>(node.operands());
    operands.set(1, node.dag().add("ISD::TRUNCATE", narrow, operands.get(1)));
    node.dag().morph(node, node.opcode(), node.types(), operands, access.resized(Resize.NONE));
    return "it becomes a truncation and a plain store";
  }
}
