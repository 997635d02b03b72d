package dev.tdlens.compiler.cpp.fragment;

import static dev.tdlens.compiler.cpp.value.CppValue.Opaque.UNKNOWN;

import dev.tdlens.compiler.cpp.interpret.ClassHierarchy;
import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.Choice;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.CppValue.Wide;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.cpp.value.TypeValue;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.node.Isd;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The selector together with its {@code CurDAG}, through which its code makes and tests nodes. */
enum DagObject implements ModelledObject {
  INSTANCE;

  /** {@code getMachineNode} takes an opcode, a location and a type before the operands. */
  private static final int FIRST_MACHINE_OPERAND = 3;

  @Override
  public boolean isOfClass(String name, ClassHierarchy classes) {
    return classes.isSelector(name);
  }

  @Override
  public @Nullable CppValue field(String name, CppInterpreter run) {
    return name.equals("CurDAG") ? this : null;
  }

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    CppValue first = call.argument(0);
    return switch (call.name()) {
      case "getTargetConstant", "getSignedTargetConstant", "getConstant", "getSignedConstant" ->
          Choice.map(
              first,
              run.live(),
              value -> Choice.map(call.argument(2), run.live(), type -> constant(value, type)));
      case "getRegister" -> new BuiltObject(first, call.argument(1), null);
      case "getMachineNode" -> instruction(call);
      case "SDValue" -> call.argument(1).equals(Int.of(0)) ? firstResult(first) : null;
      case "isNullConstant" -> isConstant(first, 0);
      case "isOneConstant" -> isConstant(first, 1);
      case "isAllOnesConstant" -> isConstant(first, -1);
      case "isBaseWithConstantOffset" ->
          first instanceof NodeObject node ? hasOffset(node.edge().node()) : null;
      case "isAcquireOrStronger" -> isAtLeast(first, "Acquire");
      case "isReleaseOrStronger" -> isAtLeast(first, "Release");
      default -> run.callMethod(this, call);
    };
  }

  private static CppValue constant(CppValue value, CppValue type) {
    if (!((value instanceof Wide wide ? wide.bits() : value) instanceof Int bits)) {
      return UNKNOWN;
    }
    int width =
        type instanceof TypeValue known && ConstantObject.holds(known.type())
            ? known.type().bits()
            : Long.SIZE;
    return new ConstantObject(bits.as(width, false), type);
  }

  private static @Nullable CppValue instruction(Invocation call) {
    List<CppValue> arguments = call.arguments();
    if (arguments.size() < FIRST_MACHINE_OPERAND) {
      return null;
    }
    List<CppValue> operands =
        call.argument(FIRST_MACHINE_OPERAND) instanceof CppValue.Items list
            ? list.elements()
            : arguments.subList(FIRST_MACHINE_OPERAND, arguments.size());
    return new BuiltObject(call.argument(0), call.argument(2), operands);
  }

  private static CppValue firstResult(CppValue node) {
    return node instanceof NodeObject known ? new NodeObject(known.edge().node().result(0)) : node;
  }

  private static @Nullable CppValue isConstant(CppValue value, long wanted) {
    return value instanceof NodeObject node
        ? Int.bool(node.edge().integer().equals(OptionalLong.of(wanted)))
        : null;
  }

  /** An {@code or} or {@code xor} counts where it acts as an addition, which is seldom known. */
  private static @Nullable CppValue hasOffset(Node node) {
    if (node.operands().size() != 2 || node.operands().get(1).integer().isEmpty()) {
      return Int.FALSE;
    }
    boolean adds =
        node.is(Isd.ADD)
            || (node.detail() instanceof Detail.Flags flags && flags.words().contains("disjoint"));
    return !adds && (node.is(Isd.OR) || node.is(Isd.XOR)) ? null : Int.bool(adds);
  }

  private static @Nullable CppValue isAtLeast(CppValue ordering, String least) {
    return ordering instanceof CppValue.Symbol known
        ? Int.bool(known.spelling().contains(least) || known.spelling().endsWith("Consistent"))
        : null;
  }
}
