package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.type.ValueType;
import org.jspecify.annotations.Nullable;

/** Carries out Promote for the operations that only need their operands converted. */
final class Promotions {
  private static final int WIDEST = 128;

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
    String widen = conversion(node.opcode(), type);
    ValueType wider = widen == null ? null : widerType(node.opcode(), type);
    if (widen == null || wider == null) {
      return null;
    }
    Dag dag = node.dag();
    Edge[] operands =
        node.operands().stream().map(each -> dag.add(widen, wider, each)).toArray(Edge[]::new);
    String narrow =
        type.isFloatingPoint() ? "ISD::FP_ROUND" : type.isVector() ? widen : "ISD::TRUNCATE";
    return dag.add(narrow, type, dag.add(node.opcode(), wider, operands));
  }

  private static @Nullable String conversion(String opcode, ValueType type) {
    return switch (opcode) {
      case "ISD::AND", "ISD::OR", "ISD::XOR" ->
          type.isVector() ? "ISD::BITCAST" : "ISD::ANY_EXTEND";
      case "ISD::MUL" -> type.isVector() ? null : "ISD::ANY_EXTEND";
      case "ISD::SDIV", "ISD::SREM" -> type.isVector() ? null : "ISD::SIGN_EXTEND";
      case "ISD::UDIV", "ISD::UREM", "ISD::CTPOP" -> type.isVector() ? null : "ISD::ZERO_EXTEND";
      case "ISD::FADD", "ISD::FSUB", "ISD::FMUL", "ISD::FDIV", "ISD::FSQRT" -> "ISD::FP_EXTEND";
      default -> null;
    };
  }

  /** The type that the C++ names, or else the next legal one that is not promoted in turn. */
  private @Nullable ValueType widerType(String opcode, ValueType type) {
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
