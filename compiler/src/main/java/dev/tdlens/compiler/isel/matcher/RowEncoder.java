package dev.tdlens.compiler.isel.matcher;

import static dev.tdlens.compiler.release.MatcherTrait.FEWER_RESULTLESS_OPCODES;
import static dev.tdlens.compiler.release.MatcherTrait.LEB128_INTEGERS;
import static dev.tdlens.compiler.release.MatcherTrait.NAMED_SHORT_TYPES;
import static dev.tdlens.compiler.release.MatcherTrait.UNIFIED_INTEGER_OPCODES;
import static dev.tdlens.compiler.release.MatcherTrait.VARIABLE_LENGTH_TYPES;

import dev.tdlens.compiler.isel.matcher.Step.Shape;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;

/** Chooses the opcode and operand bytes of each step, as one release does. */
final class RowEncoder {
  private static final int MAX_BYTE = 255;
  private static final int MAX_SHORT_UNSIGNED = 127;
  private static final int MAX_SHORT_SIGNED = 63;

  private final Target target;
  private final LlvmRelease release;
  private final CallNumbers numbering;

  RowEncoder(Target target, LlvmRelease release, CallNumbers numbering) {
    this.target = target;
    this.release = release;
    this.numbering = numbering;
  }

  /** Encodes a step; for a branch, {@code skipped} is the length of what it guards. */
  Cells encode(Step step, int skipped, Cells out) {
    return switch (step.op()) {
      case SCOPE -> branch(step, "Scope", out).unsigned(skipped);
      case SWITCH_OPCODE ->
          opcodeOf(step.subject(Step.class), branch(step, "SwitchOpcode", out).unsigned(skipped));
      case SWITCH_TYPE ->
          type(
              step.subject(Step.class).valueType(),
              branch(step, "SwitchType", out).unsigned(skipped));
      case END -> out.number(0);
      case RECORD ->
          step.isOnChild() ? out.opcode("RecordChild", step.child(), "") : out.opcode("RecordNode");
      case RECORD_MEMORY -> out.opcode("RecordMemRef");
      case CAPTURE_GLUE -> out.opcode("CaptureGlueInput");
      case MOVE_CHILD -> out.indexed("MoveChild", step.number());
      case MOVE_SIBLING -> out.indexed("MoveSibling", step.number());
      case MOVE_PARENT -> out.opcode("MoveParent");
      case CHECK_SAME -> check(step, "Same", out).number(step.number());
      case CHECK_SUBTARGET -> checkSubtarget(numbering.of(step), out);
      case CHECK_PREDICATE -> checkPredicate(step, out);
      case CHECK_OPCODE -> opcodeOf(step, out.opcode("CheckOpcode"));
      case CHECK_TYPE -> checkType(step, out);
      case CHECK_INTEGER -> signed(step.number(), check(step, "Integer", out));
      case CHECK_CONDITION ->
          check(step, "CondCode", out).symbol("ISD::" + step.subject(Def.class).name());
      case CHECK_TYPE_OPERAND -> type(step.valueType(), out.opcode("CheckValueType"));
      case CHECK_AND_MASK -> out.opcode("CheckAndImm").unsigned(step.number());
      case CHECK_OR_MASK -> out.opcode("CheckOrImm").unsigned(step.number());
      case CHECK_ALL_ONES -> out.opcode("CheckImmAllOnesV");
      case CHECK_ALL_ZEROS -> out.opcode("CheckImmAllZerosV");
      case CHECK_FOLDABLE -> out.opcode("CheckFoldableChainNode");
      case CHECK_COMPLEX ->
          out.indexed("CheckComplexPat", numbering.of(step)).label("#").number(step.number());
      case EMIT_INTEGER -> emitInteger(step, out);
      case EMIT_REGISTER -> emitRegister(step, out);
      case CONVERT_TO_TARGET -> out.indexed("EmitConvertToTarget", step.number());
      case MERGE_CHAINS -> mergeChains(step.slots(), out);
      case COPY_TO_REGISTER -> copyToRegister(step, out);
      case TRANSFORM ->
          out.opcode("EmitNodeXForm").number(numbering.of(step)).number(step.number());
      case EMIT_NODE, MORPH_NODE -> node(step, out);
      case COMPLETE -> slotList(step.slots(), out.opcode("CompleteMatch"));
    };
  }

  /** Only the first branch of a group has an opcode. */
  private static Cells branch(Step step, String name, Cells out) {
    return step.number() == 0 ? out.opcode(name) : out.label(name);
  }

  private static Cells check(Step step, String what, Cells out) {
    return step.isOnChild()
        ? out.opcode("CheckChild", step.child(), what)
        : out.opcode("Check" + what);
  }

  private static Cells opcodeOf(Step test, Cells out) {
    return out.twoBytes(test.subject(SdNode.class).opcode());
  }

  private static Cells checkSubtarget(int number, Cells out) {
    return number > MAX_BYTE
        ? out.opcode("CheckPatternPredicateTwoByte").twoBytes(Integer.toString(number))
        : out.indexed("CheckPatternPredicate", number);
  }

  private Cells checkPredicate(Step step, Cells out) {
    return step.subject(NodePredicate.class).operands() == null
        ? out.indexed("CheckPredicate", numbering.of(step))
        : byteList(step.slots(), out.opcode("CheckPredicateWithOperands"))
            .number(numbering.of(step));
  }

  private Cells checkType(Step step, Cells out) {
    ValueType type = step.valueType();
    if (step.number() != 0) {
      return type(type, out.opcode("CheckTypeRes").number(step.number()));
    } else if (isWord(type)) {
      return check(step, type.is("i32") ? "TypeI32" : "TypeI64", out);
    }
    return type(type, check(step, "Type", out));
  }

  private static boolean isWord(ValueType type) {
    return type.is("i32") || type.is("i64");
  }

  private Cells type(ValueType type, Cells out) {
    boolean named =
        !release.has(VARIABLE_LENGTH_TYPES)
            || (release.has(NAMED_SHORT_TYPES) && type.number() <= MAX_SHORT_UNSIGNED);
    String name = "MVT::" + type.name();
    return named ? out.symbol(name) : out.label(name).unsigned(type.number());
  }

  private Cells signed(long value, Cells out) {
    return release.has(LEB128_INTEGERS)
        ? out.signed(value)
        : out.unsigned(value >= 0 ? value << 1 : (-value << 1) | 1);
  }

  /** An enumerator is written by name when it fits one byte. */
  private Cells emitInteger(Step step, Cells out) {
    ValueType type = step.valueType();
    boolean unified = release.has(UNIFIED_INTEGER_OPCODES);
    if (step.subject() instanceof Def def
        && step.number() <= (unified ? MAX_SHORT_SIGNED : MAX_SHORT_UNSIGNED)) {
      String name = target.cppName(def) + (def.isA("RegisterClass") ? "RegClassID" : "");
      return out.opcode(unified ? "EmitIntegerI32" : "EmitStringInteger32").symbol(name);
    }
    return signed(
        step.number(),
        isWord(type) || type.is("i8") || type.is("i16")
            ? out.opcode(unified ? "EmitIntegerI" : "EmitInteger", type.bits(), "")
            : type(type, out.opcode("EmitInteger")));
  }

  private Cells emitRegister(Step step, Cells out) {
    ValueType type = step.valueType();
    if (step.subject() instanceof Register register && register.number() > MAX_BYTE) {
      return type(type, out.opcode("EmitRegister2")).twoBytes(nameOf(register));
    }
    Cells head =
        isWord(type)
            ? out.opcode("EmitRegisterI", type.bits(), "")
            : type(type, out.opcode("EmitRegister"));
    return step.subject() instanceof Register register
        ? head.symbol(nameOf(register))
        : head.label("zero_reg").number(0);
  }

  private Cells copyToRegister(Step step, Cells out) {
    Register register = step.subject(Register.class);
    return register.number() > MAX_BYTE
        ? out.opcode("EmitCopyToRegTwoByte").number(step.number()).twoBytes(nameOf(register))
        : out.indexed("EmitCopyToReg", step.number()).symbol(nameOf(register));
  }

  private String nameOf(Register register) {
    return target.cppName(register.origin());
  }

  private static Cells mergeChains(List<Integer> slots, Cells out) {
    return slots.size() == 1 && slots.get(0) < 3
        ? out.opcode("EmitMergeInputChains1_", slots.get(0), "")
        : byteList(slots, out.opcode("EmitMergeInputChains"));
  }

  private static Cells byteList(List<Integer> slots, Cells out) {
    out.number(slots.size());
    for (int slot : slots) {
      out.number(slot);
    }
    return out;
  }

  private static Cells slotList(List<Integer> slots, Cells out) {
    out.label("#Ops").number(slots.size());
    for (int slot : slots) {
      out.unsigned(slot);
    }
    return out;
  }

  private Cells node(Step step, Cells out) {
    Shape shape = step.subject(Shape.class);
    if (shape.instruction().is("supportsDeactivationSymbol")) {
      out.opcode("CaptureDeactivationSymbol");
    }
    String stem = step.op() == Op.MORPH_NODE ? "MorphNodeTo" : "EmitNode";
    String flags = flagsOf(shape);
    int results = shape.types().size();
    String implied = results < 3 ? impliedFlags(flags, results, step.op()) : "";
    (results < 3 ? out.opcode(stem, results, implied) : out.opcode(stem))
        .twoBytes(target.opcodeName(shape.instruction()));
    if (implied.isEmpty()) {
      out.symbol(flags);
    }
    if (results >= 3) {
      out.label("#VTs").number(results);
    }
    for (ValueType type : shape.types()) {
      type(type, out);
    }
    return slotList(step.slots(), out);
  }

  private static String flagsOf(Shape shape) {
    return "0"
        + (shape.chain() ? "|OPFL_Chain" : "")
        + (shape.glueIn() ? "|OPFL_GlueInput" : "")
        + (shape.glueOut() ? "|OPFL_GlueOutput" : "")
        + (shape.memory() ? "|OPFL_MemRefs" : "")
        + (shape.fixedOperands() < 0 ? "" : "|OPFL_Variadic" + shape.fixedOperands());
  }

  /** The suffix of the opcode that stands for these flags; empty if there is none. */
  private String impliedFlags(String flags, int results, Op op) {
    boolean exists = results > 0 || !release.has(FEWER_RESULTLESS_OPCODES);
    return switch (flags) {
      case "0|OPFL_Chain" -> "Chain";
      case "0" -> exists ? "None" : "";
      case "0|OPFL_GlueInput" -> exists && op == Op.MORPH_NODE ? "GlueInput" : "";
      case "0|OPFL_GlueOutput" -> exists && op == Op.MORPH_NODE ? "GlueOutput" : "";
      default -> "";
    };
  }
}
