package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Detail.Memory;
import dev.tdlens.compiler.dag.Detail.Resize;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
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
    return node.is(Isd.LOAD) ? load(node, access, narrow) : store(node, access, narrow);
  }

  private @Nullable String load(Node node, Memory access, ValueType narrow) {
    Dag dag = node.dag();
    ValueType wide = node.types().get(0);
    boolean signed = access.resize() == Resize.SIGN_EXTEND;
    if (legality.objectionTo(Resize.ANY_EXTEND, wide, narrow) == null) {
      Edge loaded = reload(node, wide, access.resized(Resize.ANY_EXTEND));
      Edge type = dag.leaf(Isd.VALUETYPE, dag.chainType(), new Detail.TypeOperand(narrow));
      Edge value =
          signed
              ? dag.add(Isd.SIGN_EXTEND_INREG, wide, loaded, type)
              : dag.add(Isd.AND, wide, loaded, dag.constant(~(-1L << narrow.bits()), wide));
      dag.replaceUses(node.result(0), value);
      return "it becomes a load that leaves the high bits open, and " + value.node().title();
    } else if (legality.isIllegal(narrow)) {
      return null;
    }
    Opcode extension =
        signed
            ? Isd.SIGN_EXTEND
            : access.resize() == Resize.ZERO_EXTEND ? Isd.ZERO_EXTEND : Isd.ANY_EXTEND;
    Edge loaded = reload(node, narrow, access.resized(Resize.NONE));
    dag.replaceUses(node.result(0), dag.add(extension, wide, loaded));
    return "it becomes a plain load and an extension";
  }

  private static Edge reload(Node old, ValueType type, Memory access) {
    Dag dag = old.dag();
    Node load = dag.add(Isd.LOAD, List.of(type, dag.chainType()), old.operands(), access);
    dag.replaceUses(old.result(1), load.result(1));
    return load.result(0);
  }

  private @Nullable String store(Node node, Memory access, ValueType narrow) {
    if (legality.isIllegal(narrow)) {
      return null;
    }
    List<Edge> operands = new ArrayList<>(node.operands());
    operands.set(1, node.dag().add(Isd.TRUNCATE, narrow, operands.get(1)));
    node.dag().morph(node, node.opcode(), node.types(), operands, access.resized(Resize.NONE));
    return "it becomes a truncation and a plain store";
  }
}
