package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out Promote for the operations that only need their operands converted. */
final class Promotions {
  private static final int WIDEST = 128;
  private static final Set<Opcode> BITWISE = Set.of(Isd.AND, Isd.OR, Isd.XOR);
  private static final Set<Opcode> REAL = Set.of(Isd.FADD, Isd.FSUB, Isd.FMUL, Isd.FDIV, Isd.FSQRT);

  /** The extension that keeps the result of an operation on scalar integers. */
  private static final Map<Opcode, Opcode> EXTENSIONS =
      Map.of(
          Isd.MUL,
          Isd.ANY_EXTEND,
          Isd.SDIV,
          Isd.SIGN_EXTEND,
          Isd.SREM,
          Isd.SIGN_EXTEND,
          Isd.UDIV,
          Isd.ZERO_EXTEND,
          Isd.UREM,
          Isd.ZERO_EXTEND,
          Isd.CTPOP,
          Isd.ZERO_EXTEND);

  private final CppFacts cpp;
  private final Subtarget subtarget;
  private final Legality legality;

  Promotions(CppFacts cpp, Subtarget subtarget, Legality legality) {
    this.cpp = cpp;
    this.subtarget = subtarget;
    this.legality = legality;
  }

  /** The node's value, computed in another type; null if that is not modelled. */
  @Nullable Edge promote(Node node) {
    ValueType type = node.types().get(0);
    Opcode widen = conversion(node.opcode(), type);
    ValueType wider = widen == null ? null : widerType(node.opcode(), type);
    if (widen == null || wider == null) {
      return null;
    }
    Dag dag = node.dag();
    Edge[] operands =
        node.operands().stream().map(each -> dag.add(widen, wider, each)).toArray(Edge[]::new);
    Opcode narrow = type.isFloatingPoint() ? Isd.FP_ROUND : type.isVector() ? widen : Isd.TRUNCATE;
    return dag.add(narrow, type, dag.add(node.opcode(), wider, operands));
  }

  private static @Nullable Opcode conversion(Opcode opcode, ValueType type) {
    if (BITWISE.contains(opcode)) {
      return type.isVector() ? Isd.BITCAST : Isd.ANY_EXTEND;
    } else if (REAL.contains(opcode)) {
      return Isd.FP_EXTEND;
    }
    return type.isVector() ? null : EXTENSIONS.get(opcode);
  }

  /** The type that the C++ names, or else the next legal one that is not promoted in turn. */
  private @Nullable ValueType widerType(Opcode opcode, ValueType type) {
    String named = cpp.actions().promotion(opcode, type.name(), subtarget::holds).orElse(null);
    if (named != null || type.isVector()) {
      return named == null ? null : cpp.types().named(named);
    }
    for (int bits = Math.max(type.bits(), 4) * 2; bits <= WIDEST; bits *= 2) {
      ValueType wider = cpp.types().named((type.isInteger() ? "i" : "f") + bits);
      if (wider != null && !legality.isIllegal(wider)) {
        Legality.Ruling ruling = legality.objectionTo(opcode, wider.name());
        if (ruling == null || ruling.action() != Action.PROMOTE) {
          return wider;
        }
      }
    }
    return null;
  }
}
