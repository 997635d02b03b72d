package dev.tdlens.compiler.isel.matcher;

import static dev.tdlens.compiler.release.MatcherTrait.FEWER_RESULTLESS_OPCODES;
import static dev.tdlens.compiler.release.MatcherTrait.LEB128_INTEGERS;
import static dev.tdlens.compiler.release.MatcherTrait.NAMED_NO_REGISTER;
import static dev.tdlens.compiler.release.MatcherTrait.NAMED_SHORT_TYPES;
import static dev.tdlens.compiler.release.MatcherTrait.SHARED_OPERAND_LISTS;
import static dev.tdlens.compiler.release.MatcherTrait.UNIFIED_INTEGER_OPCODES;
import static dev.tdlens.compiler.release.MatcherTrait.VARIABLE_LENGTH_TYPES;

import dev.tdlens.compiler.isel.matcher.Step.Shape;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the opcode and operand bytes of each step, as one release does. */
final class RowEncoder {
  private static final int MAX_BYTE = 255;
  private static final int MAX_SHORT_UNSIGNED = 127;
  private static final int MAX_SHORT_SIGNED = 63;

  private final Target target;
  private final LlvmRelease release;
  private final CallNumbers numbering;
  private final ModalTypes modalTypes;
  private final @Nullable OperandLists operandLists;

  RowEncoder(Target target, LlvmRelease release, List<Step> table) {
    this.target = target;
    this.release = release;
    numbering = new CallNumbers(table);
    modalTypes = new ModalTypes(table);
    operandLists = release.has(SHARED_OPERAND_LISTS) ? new OperandLists(table) : null;
  }

  /** Encodes a step; for a branch, {@code skipped} is the length of what it guards. */
  Cells encode(Step step, int skipped, Cells out) {
    return switch (step.op()) {
      case SCOPE -> branch(step, "Scope", out).unsigned(skipped);
      case SWITCH_OPCODE ->
          opcodeOf(step.subject(Step.class), branch(step, "SwitchOpcode", out).unsigned(skipped));
      case SWITCH_TYPE ->
          type(
              step.subject(Step.class).typeByMode(),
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
      case CHECK_TYPE_OPERAND -> type(step.typeByMode(), out.opcode("CheckValueType"));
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
    return out.twoBytes(test.subject(SdNode.class).enumerator());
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
    TypeSet type = step.typeByMode();
    if (step.number() != 0) {
      return type(type, out.opcode("CheckTypeRes" + byMode(type)).number(step.number()));
    } else if (isFirstModal(type)) {
      return check(step, "TypeByHwMode0", out);
    }
    int bits = integerBits(type);
    return isWord(bits)
        ? check(step, bits == Integer.SIZE ? "TypeI32" : "TypeI64", out)
        : type(type, check(step, "Type" + byMode(type), out));
  }

  /** The width of a type that is one scalar integer in all modes; else 0. */
  private static int integerBits(TypeSet type) {
    ValueType single = type.single();
    return single != null && single.isScalarInteger() ? single.bits() : 0;
  }

  private static boolean isWord(int bits) {
    return bits == Integer.SIZE || bits == Long.SIZE;
  }

  private static String byMode(TypeSet type) {
    return type.single() == null ? "ByHwMode" : "";
  }

  private boolean isFirstModal(TypeSet type) {
    return type.single() == null && modalTypes.of(type) == 0;
  }

  private Cells modalType(TypeSet type, Cells out) {
    return out.label(type.toString()).number(modalTypes.of(type));
  }

  private Cells type(TypeSet types, Cells out) {
    ValueType type = types.single();
    if (type == null) {
      return modalType(types, out);
    }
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
    TypeSet type = step.typeByMode();
    boolean unified = release.has(UNIFIED_INTEGER_OPCODES);
    if (step.subject() instanceof Def def
        && step.number() <= (unified ? MAX_SHORT_SIGNED : MAX_SHORT_UNSIGNED)) {
      String name = target.cppName(def) + (def.isA("RegisterClass") ? "RegClassID" : "");
      return out.opcode(unified ? "EmitIntegerI32" : "EmitStringInteger32").symbol(name);
    }
    int bits = integerBits(type);
    if (isFirstModal(type)) {
      out.opcode("EmitIntegerByHwMode0");
    } else if (isWord(bits) || bits == Byte.SIZE || bits == Short.SIZE) {
      out.opcode(unified ? "EmitIntegerI" : "EmitInteger", bits, "");
    } else {
      type(type, out.opcode("EmitInteger" + byMode(type)));
    }
    return signed(step.number(), out);
  }

  private Cells emitRegister(Step step, Cells out) {
    TypeSet type = step.typeByMode();
    if (step.subject() instanceof Register register && register.number() > MAX_BYTE) {
      return type(type, out.opcode("EmitRegister" + byMode(type), 2, ""))
          .twoBytes(nameOf(register));
    }
    int bits = integerBits(type);
    Cells head =
        isWord(bits)
            ? out.opcode("EmitRegisterI", bits, "")
            : type(type, out.opcode("EmitRegister" + byMode(type)));
    if (step.subject() instanceof Register register) {
      return head.symbol(nameOf(register));
    }
    return release.has(NAMED_NO_REGISTER)
        ? head.symbol("MCRegister::NoRegister")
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
    boolean modal = shape.dependsOnMode();
    boolean counted = modal || results >= 3;
    String implied = counted ? "" : impliedFlags(flags, results, step.op());
    (counted ? out.opcode(modal ? stem + "ByHwMode" : stem) : out.opcode(stem, results, implied))
        .twoBytes(target.opcodeName(shape.instruction()));
    if (implied.isEmpty()) {
      out.symbol(flags);
    }
    if (counted) {
      out.label("#VTs").number(results);
    }
    for (TypeSet type : shape.types()) {
      if (modal) {
        modalType(type, out);
      } else {
        type(type, out);
      }
    }
    return operands(step.slots(), out);
  }

  private Cells operands(List<Integer> slots, Cells out) {
    return operandLists == null || slots.isEmpty()
        ? slotList(slots, out)
        : out.label("#Ops")
            .number(slots.size())
            .label("OperandList")
            .unsigned(operandLists.offsetOf(slots));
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
