package dev.tdlens.compiler.isel.matcher;

import static dev.tdlens.compiler.release.MatcherTrait.FEWER_RESULTLESS_OPCODES;
import static dev.tdlens.compiler.release.MatcherTrait.LEB128_INTEGERS;
import static dev.tdlens.compiler.release.MatcherTrait.NAMED_NO_REGISTER;
import static dev.tdlens.compiler.release.MatcherTrait.SHARED_OPERAND_LISTS;
import static dev.tdlens.compiler.release.MatcherTrait.UNIFIED_INTEGER_OPCODES;

import dev.tdlens.compiler.isel.matcher.BuildStep.Shape;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the opcode and operand bytes of each step, as one release does. */
final class RowEncoder {
  private static final int MAX_BYTE = 255;

  private final Target target;
  private final LlvmRelease release;
  private final CallNumbers numbering;
  private final TypeCells types;
  private final @Nullable OperandLists operandLists;

  RowEncoder(Target target, LlvmRelease release, List<Step> table) {
    this.target = target;
    this.release = release;
    numbering = new CallNumbers(table);
    types = new TypeCells(release, table);
    operandLists = release.has(SHARED_OPERAND_LISTS) ? new OperandLists(table) : null;
  }

  /** Encodes a step; for a branch, {@code skipped} is the length of what it guards. */
  Cells encode(Step step, int skipped, Cells out) {
    if (step instanceof CheckStep test) {
      return encodeCheck(test, out);
    } else if (step instanceof BuildStep build) {
      return encodeBuild(build, out);
    } else if (step instanceof Step.Alternative alternative) {
      return branch(alternative, "Scope", out).unsigned(skipped);
    } else if (step instanceof Step.Case selected) {
      return selected.test() instanceof CheckStep.HasType test
          ? types.write(test.type(), branch(selected, "SwitchType", out).unsigned(skipped))
          : opcodeOf(
              (CheckStep.HasOpcode) selected.test(),
              branch(selected, "SwitchOpcode", out).unsigned(skipped));
    } else if (step instanceof Step.End) {
      return out.number(0);
    } else if (step instanceof Step.Save) {
      return step.isOnChild()
          ? out.opcode("RecordChild", step.child(), "")
          : out.opcode("RecordNode");
    } else if (step instanceof Step.Capture) {
      return out.opcode(step == Step.Capture.MEMORY ? "RecordMemRef" : "CaptureGlueInput");
    } else if (step instanceof Step.Move move) {
      return switch (move.direction()) {
        case CHILD -> out.indexed("MoveChild", move.operand());
        case SIBLING -> out.indexed("MoveSibling", move.operand());
        case PARENT -> out.opcode("MoveParent");
      };
    } else if (step instanceof Step.TakeApart call) {
      return out.indexed("CheckComplexPat", numbering.of(step)).label("#").number(call.slot());
    }
    return mergeChains(((Step.MergeChains) step).slots(), out);
  }

  private Cells encodeCheck(CheckStep step, Cells out) {
    if (step instanceof CheckStep.Same test) {
      return check(step, "Same", out).number(test.slot());
    } else if (step instanceof CheckStep.Requirement) {
      return checkSubtarget(numbering.of(step), out);
    } else if (step instanceof CheckStep.Satisfies test) {
      return checkPredicate(test, out);
    } else if (step instanceof CheckStep.HasOpcode test) {
      return opcodeOf(test, out.opcode("CheckOpcode"));
    } else if (step instanceof CheckStep.HasType test) {
      return checkType(test, out);
    } else if (step instanceof CheckStep.IsInteger test) {
      return signed(test.value(), check(step, "Integer", out));
    } else if (step instanceof CheckStep.IsCondition test) {
      return check(step, "CondCode", out).symbol("ISD::" + test.code().name());
    } else if (step instanceof CheckStep.NamesType test) {
      return types.write(test.type(), out.opcode("CheckValueType"));
    } else if (step instanceof CheckStep.IsMasked test) {
      return out.opcode(test.and() ? "CheckAndImm" : "CheckOrImm").unsigned(test.mask());
    } else if (step instanceof CheckStep.Foldable) {
      return out.opcode("CheckFoldableChainNode");
    }
    return out.opcode(step instanceof CheckStep.AllOnes ? "CheckImmAllOnesV" : "CheckImmAllZerosV");
  }

  private Cells encodeBuild(BuildStep step, Cells out) {
    if (step instanceof BuildStep.Machine node) {
      return node(node, out);
    } else if (step instanceof BuildStep.EmitInteger integer) {
      return emitInteger(integer, out);
    } else if (step instanceof BuildStep.EmitRegister register) {
      return emitRegister(register, out);
    } else if (step instanceof BuildStep.ConvertToTarget conversion) {
      return out.indexed("EmitConvertToTarget", conversion.slot());
    } else if (step instanceof BuildStep.CopyToRegister copy) {
      return copyToRegister(copy, out);
    } else if (step instanceof BuildStep.ApplyTransform call) {
      return out.opcode("EmitNodeXForm").number(numbering.of(step)).number(call.slot());
    }
    return slotList(((BuildStep.Complete) step).slots(), out.opcode("CompleteMatch"));
  }

  /** Only the first branch of a group has an opcode. */
  private static Cells branch(Step.Branch step, String name, Cells out) {
    return step.place() == 0 ? out.opcode(name) : out.label(name);
  }

  private static Cells check(Step step, String what, Cells out) {
    return step.isOnChild()
        ? out.opcode("CheckChild", step.child(), what)
        : out.opcode("Check" + what);
  }

  private static Cells opcodeOf(CheckStep.HasOpcode test, Cells out) {
    return out.twoBytes(test.operator().enumerator());
  }

  private static Cells checkSubtarget(int number, Cells out) {
    return number > MAX_BYTE
        ? out.opcode("CheckPatternPredicateTwoByte").twoBytes(Integer.toString(number))
        : out.indexed("CheckPatternPredicate", number);
  }

  private Cells checkPredicate(CheckStep.Satisfies step, Cells out) {
    return step.predicate().operands() == null
        ? out.indexed("CheckPredicate", numbering.of(step))
        : byteList(step.slots(), out.opcode("CheckPredicateWithOperands"))
            .number(numbering.of(step));
  }

  private Cells checkType(CheckStep.HasType step, Cells out) {
    TypeSet type = step.type();
    if (step.result() != 0) {
      return types.write(
          type, out.opcode("CheckTypeRes" + TypeCells.byMode(type)).number(step.result()));
    } else if (types.isFirstModal(type)) {
      return check(step, "TypeByHwMode0", out);
    }
    int bits = TypeCells.integerBits(type);
    return TypeCells.isWord(bits)
        ? check(step, bits == Integer.SIZE ? "TypeI32" : "TypeI64", out)
        : types.write(type, check(step, "Type" + TypeCells.byMode(type), out));
  }

  private Cells signed(long value, Cells out) {
    return release.has(LEB128_INTEGERS)
        ? out.signed(value)
        : out.unsigned(value >= 0 ? value << 1 : (-value << 1) | 1);
  }

  /** An enumerator is written by name when it fits one byte. */
  private Cells emitInteger(BuildStep.EmitInteger step, Cells out) {
    TypeSet type = step.type();
    boolean unified = release.has(UNIFIED_INTEGER_OPCODES);
    Def def = step.enumerator();
    if (def != null
        && step.value() <= (unified ? Cells.MAX_SHORT_SIGNED : Cells.MAX_SHORT_UNSIGNED)) {
      String name = target.cppName(def) + (def.isA("RegisterClass") ? "RegClassID" : "");
      return out.opcode(unified ? "EmitIntegerI32" : "EmitStringInteger32").symbol(name);
    }
    int bits = TypeCells.integerBits(type);
    if (types.isFirstModal(type)) {
      out.opcode("EmitIntegerByHwMode0");
    } else if (TypeCells.isWord(bits) || bits == Byte.SIZE || bits == Short.SIZE) {
      out.opcode(unified ? "EmitIntegerI" : "EmitInteger", bits, "");
    } else {
      types.write(type, out.opcode("EmitInteger" + TypeCells.byMode(type)));
    }
    return signed(step.value(), out);
  }

  private Cells emitRegister(BuildStep.EmitRegister step, Cells out) {
    TypeSet type = step.type();
    Register register = step.register();
    if (register != null && register.number() > MAX_BYTE) {
      return types
          .write(type, out.opcode("EmitRegister" + TypeCells.byMode(type), 2, ""))
          .twoBytes(nameOf(register));
    }
    int bits = TypeCells.integerBits(type);
    Cells head =
        TypeCells.isWord(bits)
            ? out.opcode("EmitRegisterI", bits, "")
            : types.write(type, out.opcode("EmitRegister" + TypeCells.byMode(type)));
    if (register != null) {
      return head.symbol(nameOf(register));
    }
    return release.has(NAMED_NO_REGISTER)
        ? head.symbol("MCRegister::NoRegister")
        : head.label("zero_reg").number(0);
  }

  private Cells copyToRegister(BuildStep.CopyToRegister step, Cells out) {
    Register register = step.register();
    return register.number() > MAX_BYTE
        ? out.opcode("EmitCopyToRegTwoByte").number(step.slot()).twoBytes(nameOf(register))
        : out.indexed("EmitCopyToReg", step.slot()).symbol(nameOf(register));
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

  private Cells node(BuildStep.Machine step, Cells out) {
    Shape shape = step.shape();
    if (shape.instruction().is("supportsDeactivationSymbol")) {
      out.opcode("CaptureDeactivationSymbol");
    }
    boolean morphs = step instanceof BuildStep.MorphNode;
    String stem = morphs ? "MorphNodeTo" : "EmitNode";
    String flags = flagsOf(shape);
    int results = shape.types().size();
    boolean modal = shape.dependsOnMode();
    boolean counted = modal || results >= 3;
    String implied = counted ? "" : impliedFlags(flags, results, morphs);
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
        types.writeByMode(type, out);
      } else {
        types.write(type, out);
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
  private String impliedFlags(String flags, int results, boolean morphs) {
    boolean exists = results > 0 || !release.has(FEWER_RESULTLESS_OPCODES);
    return switch (flags) {
      case "0|OPFL_Chain" -> "Chain";
      case "0" -> exists ? "None" : "";
      case "0|OPFL_GlueInput" -> exists && morphs ? "GlueInput" : "";
      case "0|OPFL_GlueOutput" -> exists && morphs ? "GlueOutput" : "";
      default -> "";
    };
  }
}
