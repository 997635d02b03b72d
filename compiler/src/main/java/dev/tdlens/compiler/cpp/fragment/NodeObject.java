package dev.tdlens.compiler.cpp.fragment;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.interpret.Invocation;
import dev.tdlens.compiler.cpp.interpret.ModelledObject;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.cpp.value.Int;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value of a sample DAG, as an {@code SDNode} or {@code SDValue}. */
record NodeObject(Edge edge) implements ModelledObject {
  /** The opcodes of the subclasses of {@code SDNode}, without their target twins. */
  private static final Map<String, Set<Opcode>> CLASSES =
      Map.ofEntries(
          Map.entry("LoadSDNode", Set.of(Isd.LOAD)),
          Map.entry("StoreSDNode", Set.of(Isd.STORE)),
          Map.entry("LSBaseSDNode", Set.of(Isd.LOAD, Isd.STORE)),
          Map.entry("RegisterSDNode", Set.of(Isd.REGISTER)),
          Map.entry("CondCodeSDNode", Set.of(Isd.CONDCODE)),
          Map.entry("VTSDNode", Set.of(Isd.VALUETYPE)),
          Map.entry("BuildVectorSDNode", Set.of(Isd.BUILD_VECTOR)),
          Map.entry("FrameIndexSDNode", Set.of(Isd.FRAME_INDEX)),
          Map.entry("GlobalAddressSDNode", Set.of(Isd.GLOBAL_ADDRESS, Isd.GLOBAL_TLS_ADDRESS)),
          Map.entry("ExternalSymbolSDNode", Set.of(Isd.EXTERNAL_SYMBOL)),
          Map.entry("BlockAddressSDNode", Set.of(Isd.BLOCK_ADDRESS)),
          Map.entry("ConstantPoolSDNode", Set.of(Isd.CONSTANT_POOL)),
          Map.entry("JumpTableSDNode", Set.of(Isd.JUMP_TABLE)));

  @Override
  public @Nullable CppValue call(Invocation call, CppInterpreter run) {
    List<Edge> operands = edge.node().operands();
    int index = call.argument(0) instanceof Int at && at.isConstant() ? (int) at.value() : -1;
    Edge operand = index >= 0 && index < operands.size() ? operands.get(index) : null;
    return switch (call.name()) {
      case "getNode" -> this;
      case "getOpcode" -> new Symbol(edge.opcode().enumerator(edge.node().dag().release()));
      case "isMachineOpcode" -> Int.bool(edge.node().instruction() != null);
      case "getResNo" -> Int.of(edge.result(), Integer.SIZE, false);
      case "getValueSizeInBits" -> sizeOf(edge.type());
      case "getScalarValueSizeInBits" -> sizeOf(edge.type().scalar());
      case "getNumOperands" -> Int.of(operands.size(), Integer.SIZE, false);
      case "hasOneUse" -> edge.node().types().size() == 1 ? Int.bool(edge.hasOneUse()) : null;
      case "isUndef" -> Int.bool(edge.node().is(Isd.UNDEF));
      case "getOperand" -> operand == null ? null : new NodeObject(operand);
      case "getConstantOperandVal" -> ask(operand, "getZExtValue", run);
      case "getConstantOperandAPInt" -> ask(operand, "getAPIntValue", run);
      case "getValueType", "getSimpleValueType" ->
          index <= 0 ? type(index < 0 ? edge : edge.node().result(0), run.backend()) : null;
      case "isa", "dyn_cast" -> cast(call);
      default -> detail(call, run);
    };
  }

  private static @Nullable CppValue ask(@Nullable Edge operand, String method, CppInterpreter run) {
    return operand == null
        ? null
        : new NodeObject(operand).call(Invocation.of(method, List.of()), run);
  }

  private static CppValue sizeOf(ValueType type) {
    return Int.of(type.bits(), Long.SIZE, false);
  }

  private static CppValue type(Edge value, CppProgram backend) {
    return backend.types().constant(value.type().name());
  }

  private @Nullable CppValue cast(Invocation call) {
    Detail detail = edge.node().detail();
    String name = String.valueOf(call.argument(0).spelling());
    Opcode opcode = edge.opcode().withoutTarget();
    Boolean fits =
        switch (name) {
          case "ConstantSDNode" -> detail instanceof Detail.Constant;
          case "ConstantFPSDNode" -> detail instanceof Detail.FpConstant;
          case "MemSDNode" -> detail instanceof Detail.Memory;
          case "AtomicSDNode" -> opcode.isAtomicAccess();
          default -> CLASSES.containsKey(name) ? CLASSES.get(name).contains(opcode) : null;
        };
    return fits == null ? null : fits && call.name().equals("dyn_cast") ? this : Int.bool(fits);
  }

  private @Nullable CppValue detail(Invocation call, CppInterpreter run) {
    Detail detail = edge.node().detail();
    if (detail instanceof Detail.Constant number && call.name().equals("isOpaque")) {
      return Int.bool(number.opaque());
    } else if (detail instanceof Detail.Constant) {
      ConstantObject constant = asConstant(run.backend());
      return constant == null ? null : constant.call(call, run);
    } else if (detail instanceof Detail.FpConstant real) {
      Real value = new Real(real.value());
      return call.name().equals("getValueAPF")
          ? value
          : run.backend().library().method(value, call.name(), call.arguments());
    } else if (detail instanceof Detail.Condition code && call.name().equals("get")) {
      return new Symbol("ISD::" + code.name());
    } else if (detail instanceof Detail.TypeOperand operand && call.name().equals("getVT")) {
      return run.backend().types().constant(operand.type().name());
    } else if (detail instanceof Detail.Flags flags && call.name().equals("getFlags")) {
      return new FlagsObject(flags);
    }
    return detail instanceof Detail.Memory access ? memory(access, call.name(), run) : null;
  }

  @Nullable ConstantObject asConstant(CppProgram backend) {
    int bits = edge.type().bits();
    return edge.integer().isPresent() && ConstantObject.holds(edge.type())
        ? new ConstantObject(Int.of(edge.integer().getAsLong(), bits, false), type(edge, backend))
        : null;
  }

  private static @Nullable CppValue memory(
      Detail.Memory access, String method, CppInterpreter run) {
    ValueType type = access.type();
    boolean atomic = access.ordering() != Detail.Ordering.NOT_ATOMIC;
    boolean isVolatile = access.qualifiers().contains(Detail.Memory.VOLATILE);
    return switch (method) {
      case "getMemoryVT" -> type == null ? null : run.backend().types().constant(type.name());
      case "getAlign", "getAlignment" -> Int.of(access.alignment(), Long.SIZE, false);
      case "getAddressSpace" -> Int.of(access.addressSpace(), Integer.SIZE, false);
      case "isVolatile" -> Int.bool(isVolatile);
      case "isNonTemporal" -> Int.bool(access.qualifiers().contains(Detail.Memory.NON_TEMPORAL));
      case "isAtomic" -> Int.bool(atomic);
      case "isSimple" -> Int.bool(!atomic && !isVolatile);
      case "isTruncatingStore" -> Int.bool(access.resize() == Detail.Resize.TRUNCATE);
      case "isUnindexed" -> Int.bool(access.indexing().isEmpty());
      case "isIndexed" -> Int.bool(!access.indexing().isEmpty());
      case "getAddressingMode" -> access.indexing().isEmpty() ? new Symbol("ISD::UNINDEXED") : null;
      case "getSuccessOrdering" -> new Symbol("AtomicOrdering::" + ordering(access.ordering()));
      case "getExtensionType" -> new Symbol(access.resize().enumerator());
      default -> null;
    };
  }

  private static String ordering(Detail.Ordering ordering) {
    return switch (ordering) {
      case NOT_ATOMIC -> "NotAtomic";
      case UNORDERED -> "Unordered";
      case MONOTONIC -> "Monotonic";
      case ACQUIRE -> "Acquire";
      case RELEASE -> "Release";
      case ACQ_REL -> "AcquireRelease";
      case SEQ_CST -> "SequentiallyConsistent";
    };
  }
}
