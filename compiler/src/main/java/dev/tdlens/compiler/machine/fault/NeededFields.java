package dev.tdlens.compiler.machine.fault;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayList;
import java.util.List;

/**
 * The fields of LLVM's classes on which patterns and the matcher table rest, and what is lost when
 * one of them is gone or has failed. Many are read with a default, so that without this list a
 * renamed field would give wrong results in silence. {@code NewerLlvmTest} holds the list against
 * the code by damaging each field of the built-in includes in turn.
 */
public final class NeededFields {
  /** What cannot be known without a field. */
  public enum Cost {
    /** The def, and so each pattern that uses it. */
    DEF,
    /** The table's bytes and the instructions' flags. Patterns keep their types and their order. */
    TABLE,
    /** The legal types or the sub-registers, on which every pattern rests. */
    EVERYTHING
  }

  /**
   * A field of a class.
   *
   * @param names the names that it has had, of which a class needs one
   * @param since the first release that is known to have it
   */
  public record Need(Cost cost, String className, List<String> names, int since)
      implements LlvmRelease.Trait {
    public boolean isMissingFrom(Layout layout, LlvmRelease release) {
      return release.has(this) && names.stream().allMatch(name -> layout.slotOf(name) < 0);
    }

    /** Whether a def of the class lacks the field, or its value could not be worked out. */
    public boolean isUnmetBy(Def def, LlvmRelease release) {
      Value value = def.find(nameIn(def));
      return value == null ? release.has(this) : value == FailedValue.FAILED;
    }

    private String nameIn(Def def) {
      for (int i = 0; i < names.size() - 1; i++) {
        if (def.find(names.get(i)) != null) {
          return names.get(i);
        }
      }
      return names.get(names.size() - 1);
    }
  }

  // A line is a class and its fields. `Old|New` is a renamed field, and `Field@19` a later one.

  private static final List<Need> OF_DEFS =
      read(
          Cost.DEF,
          """
          Instruction OutOperandList InOperandList Constraints Defs CodeSize usesCustomInserter
          Operand Type MIOperandInfo
          RegisterOperand RegClass
          OperandWithDefaultOps DefaultOps
          RegClassByHwMode Objects
          SDPatternOperator Properties
          SDNode Opcode SDClass TypeProfile
          SDNodeXForm XFormFunction
          SDTypeProfile NumResults NumOperands Constraints
          SDTypeConstraint OperandNum
          SDTCisVT VT
          SDTCVecEltisVT VT
          SDTCisSameAs OtherOperandNum
          SDTCisSameNumEltsAs OtherOperandNum
          SDTCisSameSizeAs OtherOperandNum
          SDTCisVTSmallerThanOp OtherOperandNum
          SDTCisOpSmallerThanOp BigOperandNum
          SDTCisEltOfVec OtherOpNum
          SDTCisSubVecOfVec OtherOpNum
          PatFrags Operands Fragments OperandTransform PredicateCode ImmediateCode
          PatFrags PredicateCodeUsesOperands HasNoUse@19 HasOneUse@19
          PatFrags IsLoad IsStore IsAtomic IsUnindexed IsTruncStore
          PatFrags IsNonExtLoad IsAnyExtLoad IsSignExtLoad IsZeroExtLoad
          PatFrags AddressSpaces MinAlignment MemoryVT ScalarMemoryVT
          PatFrags IsAtomicOrderingMonotonic IsAtomicOrderingAcquire IsAtomicOrderingRelease
          PatFrags IsAtomicOrderingAcquireRelease IsAtomicOrderingSequentiallyConsistent
          PatFrags IsAtomicOrderingAcquireOrStronger IsAtomicOrderingReleaseOrStronger
          ImmLeaf IsAPInt IsAPFloat
          ComplexPattern Ty NumOperands SelectFunc RootNodes Properties Complexity
          Pattern PatternToMatch ResultInstrs Predicates AddedComplexity
          Predicate CondString
          Intrinsic RetTypes ParamTypes IntrProperties
          LLVMType VT
          LLVMDependentType OverloadIndex
          LLVMMatchType Number|OverloadIndex
          ImmArg ArgNo
          IntrRead MemLoc
          IntrWrite MemLoc
          """);

  private static final List<Need> OF_TABLE =
      read(
          Cost.TABLE,
          """
          Instruction Namespace Pattern Predicates AddedComplexity
          Instruction mayLoad mayStore hasSideEffects hasCtrlDep canFoldAsLoad
          Instruction supportsDeactivationSymbol@22
          InstrInfo guessInstructionProperties
          Intrinsic TargetPrefix LLVMName
          Register Namespace PositionOrder@19
          RegisterClass Namespace RegInfos Size Alignment
          RegInfoByHwMode Objects
          RegInfo RegSize SpillSize SpillAlignment
          SubRegIndex Namespace
          """);

  private static final List<Need> OF_EVERYTHING =
      read(
          Cost.EVERYTHING,
          """
          Target InstructionSet
          ValueType Size LLVMName@19
          ValueTypeByHwMode Objects
          HwMode Features|Predicates
          HwModeSelect Modes
          Register SubRegs SubRegIndices CoveredBySubRegs isArtificial
          RegisterTuples SubRegs SubRegIndices
          RegisterClass RegTypes MemberList
          SubRegIndex ComposedOf CoveringSubRegIndices
          """);

  private NeededFields() {}

  private static List<Need> read(Cost cost, String lines) {
    List<Need> needs = new ArrayList<>();
    for (String line : lines.strip().split("\n", -1)) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        String[] parts = words[i].split("@", -1);
        int since = parts.length > 1 ? Integer.parseInt(parts[1]) : 0;
        needs.add(new Need(cost, words[0], List.of(parts[0].split("\\|", -1)), since));
      }
    }
    return List.copyOf(needs);
  }

  public static List<Need> costing(Cost cost) {
    return switch (cost) {
      case DEF -> OF_DEFS;
      case TABLE -> OF_TABLE;
      case EVERYTHING -> OF_EVERYTHING;
    };
  }

  /** Gives up a def that cannot be read right. To be called under {@link Rejection#attempt}. */
  public static void require(Def def, LlvmRelease release) {
    String className = "";
    boolean applies = false;
    for (Need need : OF_DEFS) {
      if (!need.className().equals(className)) {
        className = need.className();
        applies = def.isA(className);
      }
      if (applies && need.isUnmetBy(def, release)) {
        throw def.unfit(need.nameIn(def), "is missing");
      }
    }
  }
}
