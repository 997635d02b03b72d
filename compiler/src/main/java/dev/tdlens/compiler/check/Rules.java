package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.assembly.BadAlias;
import dev.tdlens.compiler.check.assembly.BadAsmString;
import dev.tdlens.compiler.check.assembly.BadAssemblerPredicate;
import dev.tdlens.compiler.check.assembly.BadMnemonicAlias;
import dev.tdlens.compiler.check.assembly.BadOperandClass;
import dev.tdlens.compiler.check.assembly.BadRegisterName;
import dev.tdlens.compiler.check.assembly.MissingAsmVariant;
import dev.tdlens.compiler.check.code.MissingCppDefinition;
import dev.tdlens.compiler.check.code.PredicateWithoutReturn;
import dev.tdlens.compiler.check.code.UndeclaredVariable;
import dev.tdlens.compiler.check.convention.BadConvention;
import dev.tdlens.compiler.check.convention.HiddenConventionRule;
import dev.tdlens.compiler.check.coverage.EssentialNodeWithoutPattern;
import dev.tdlens.compiler.check.coverage.MissingBitcast;
import dev.tdlens.compiler.check.coverage.NoPlainAddress;
import dev.tdlens.compiler.check.coverage.NodeWithoutPattern;
import dev.tdlens.compiler.check.cpp.CombineCreatesCustom;
import dev.tdlens.compiler.check.cpp.CppExpansionMismatch;
import dev.tdlens.compiler.check.cpp.CustomWithoutLowering;
import dev.tdlens.compiler.check.cpp.LegalOpWithoutPattern;
import dev.tdlens.compiler.check.cpp.LegalUnderAnotherFeature;
import dev.tdlens.compiler.check.cpp.PatternCombinedAway;
import dev.tdlens.compiler.check.cpp.PatternForExpandedOp;
import dev.tdlens.compiler.check.cpp.SdnodeChainMismatch;
import dev.tdlens.compiler.check.cpp.SdnodePropertyMismatch;
import dev.tdlens.compiler.check.encoding.BadEncoding;
import dev.tdlens.compiler.check.encoding.DecoderConflict;
import dev.tdlens.compiler.check.encoding.DuplicateRegisterNumber;
import dev.tdlens.compiler.check.encoding.FieldWithoutOperand;
import dev.tdlens.compiler.check.encoding.FieldsOverlap;
import dev.tdlens.compiler.check.encoding.NumberTooWide;
import dev.tdlens.compiler.check.encoding.OperandNotEncoded;
import dev.tdlens.compiler.check.encoding.PredicateWiderThanField;
import dev.tdlens.compiler.check.encoding.UndecodableOperand;
import dev.tdlens.compiler.check.encoding.UnsetEncodingBits;
import dev.tdlens.compiler.check.error.LanguageErrors;
import dev.tdlens.compiler.check.error.MachineErrors;
import dev.tdlens.compiler.check.error.PatternErrors;
import dev.tdlens.compiler.check.expansion.BadCompression;
import dev.tdlens.compiler.check.expansion.BadExpansion;
import dev.tdlens.compiler.check.global.BadImport;
import dev.tdlens.compiler.check.global.PatternNotImported;
import dev.tdlens.compiler.check.isel.BadSubregIndex;
import dev.tdlens.compiler.check.isel.CatchAllPattern;
import dev.tdlens.compiler.check.isel.ChainDroppedInResult;
import dev.tdlens.compiler.check.isel.DroppedPatternRule;
import dev.tdlens.compiler.check.isel.DuplicatePattern;
import dev.tdlens.compiler.check.isel.GlueRecordIndex;
import dev.tdlens.compiler.check.isel.ImmForImmarg;
import dev.tdlens.compiler.check.isel.ImmRangeMismatch;
import dev.tdlens.compiler.check.isel.ImplicitDefMismatch;
import dev.tdlens.compiler.check.isel.MissingTiedOperand;
import dev.tdlens.compiler.check.isel.MultipleMemoryResults;
import dev.tdlens.compiler.check.isel.PatternMissingPredicate;
import dev.tdlens.compiler.check.isel.PredicatesOverridden;
import dev.tdlens.compiler.check.isel.ShadowedPattern;
import dev.tdlens.compiler.check.meaning.BadMeans;
import dev.tdlens.compiler.check.meaning.WrongResult;
import dev.tdlens.compiler.check.operand.GuardUnderComplexPattern;
import dev.tdlens.compiler.check.operand.ImpossibleTypes;
import dev.tdlens.compiler.check.operand.LiteralNeverMatches;
import dev.tdlens.compiler.check.operand.OperandKindMismatch;
import dev.tdlens.compiler.check.operand.PatternDropsValue;
import dev.tdlens.compiler.check.operand.RegisterInSource;
import dev.tdlens.compiler.check.property.CommutableMismatch;
import dev.tdlens.compiler.check.property.ControlFlagMismatch;
import dev.tdlens.compiler.check.property.ExpansionMismatch;
import dev.tdlens.compiler.check.property.MissingMemoryFlag;
import dev.tdlens.compiler.check.property.SiblingMismatch;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.schedule.BadInstrw;
import dev.tdlens.compiler.check.schedule.BadProcessor;
import dev.tdlens.compiler.check.schedule.BadResources;
import dev.tdlens.compiler.check.schedule.BadSchedule;
import dev.tdlens.compiler.check.schedule.IdleRegexAlternative;
import dev.tdlens.compiler.check.schedule.IncompleteSchedule;
import dev.tdlens.compiler.check.schedule.ItineraryMismatch;
import dev.tdlens.compiler.check.schedule.ResultWithoutWrite;
import dev.tdlens.compiler.check.schedule.UndefinedWrite;
import dev.tdlens.compiler.check.schedule.WritesOutOfOrder;
import dev.tdlens.compiler.check.table.BadInstructionInfo;
import dev.tdlens.compiler.check.table.BadInstructionMap;
import dev.tdlens.compiler.check.table.BadRegisterInfo;
import dev.tdlens.compiler.check.table.BadSearchTable;
import dev.tdlens.compiler.check.table.NodeDeclaredTwoWays;
import dev.tdlens.compiler.diagnostic.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The register of rules. */
public final class Rules {
  /** Reported by the layer that reads allow comments. */
  public static final RulePage UNUSED_ALLOW =
      new RulePage(
          "unused-allow",
          Group.HOUSEKEEPING,
          Severity.WARNING,
          true,
          "An allow comment hides no finding.",
          """
          A comment that has outlived its finding will hide the next one in silence, and a
          misspelt rule name allows nothing. Remove the comment; `--fix` does so.

          A comment counts as used if any root that is checked in the same run needs it. None is
          reported while the root has errors.
          """,
          Example.of(
              """
              // tdlens: allow(shadowed-pattern)
              def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
              """),
          Example.of(
              """
              def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
              """));

  /** The rules on what is selected, which share the order of the patterns and the backend's C++. */
  static final List<Rule> ON_SELECTION =
      List.of(
          new ShadowedPattern(),
          new CatchAllPattern(),
          new DuplicatePattern(),
          new DroppedPatternRule(),
          new ImmForImmarg(),
          new GlueRecordIndex(),
          new MultipleMemoryResults(),
          new ChainDroppedInResult(),
          new ImmRangeMismatch(),
          new ImplicitDefMismatch(),
          new BadSubregIndex(),
          new MissingTiedOperand(),
          new PredicatesOverridden(),
          new PatternMissingPredicate(),
          new CombineCreatesCustom(),
          new PatternCombinedAway(),
          new PatternForExpandedOp(),
          new LegalOpWithoutPattern(),
          new CustomWithoutLowering(),
          new PatternNotImported(),
          new BadImport(),
          new LegalUnderAnotherFeature(),
          new NodeWithoutPattern(),
          new EssentialNodeWithoutPattern(),
          new NoPlainAddress(),
          new MissingBitcast(),
          new CppExpansionMismatch(),
          new PredicateWithoutReturn(),
          new UndeclaredVariable(),
          new MissingCppDefinition(),
          new SdnodePropertyMismatch(),
          new SdnodeChainMismatch());

  /** The rules on what instructions are and do. They run beside the others, on another core. */
  static final List<Rule> ON_INSTRUCTIONS =
      List.of(
          new WrongResult(),
          new BadMeans(),
          new OperandKindMismatch(),
          new RegisterInSource(),
          new GuardUnderComplexPattern(),
          new PatternDropsValue(),
          new LiteralNeverMatches(),
          new ImpossibleTypes(),
          new ControlFlagMismatch(),
          new CommutableMismatch(),
          new MissingMemoryFlag(),
          new ExpansionMismatch(),
          new SiblingMismatch(),
          new HiddenConventionRule(),
          new BadProcessor(),
          new BadConvention(),
          new BadExpansion(),
          new BadCompression(),
          new BadSearchTable(),
          new BadInstructionMap(),
          new BadInstructionInfo(),
          new BadRegisterInfo(),
          new NodeDeclaredTwoWays(),
          new OperandNotEncoded(),
          new FieldsOverlap(),
          new NumberTooWide(),
          new PredicateWiderThanField(),
          new DuplicateRegisterNumber(),
          new UnsetEncodingBits(),
          new BadEncoding(),
          new FieldWithoutOperand(),
          new UndecodableOperand(),
          new DecoderConflict(),
          new BadAsmString(),
          new BadAlias(),
          new BadMnemonicAlias(),
          new BadRegisterName(),
          new BadOperandClass(),
          new BadAssemblerPredicate(),
          new MissingAsmVariant());

  /** The rules on scheduling models, for whichever core is free first. */
  static final List<Rule> ON_SCHEDULES =
      List.of(
          new IdleRegexAlternative(),
          new WritesOutOfOrder(),
          new ResultWithoutWrite(),
          new ItineraryMismatch(),
          new BadInstrw(),
          new IncompleteSchedule(),
          new UndefinedWrite(),
          new BadResources(),
          new BadSchedule());

  /** Every rule, in the order of the reference. */
  static final List<Rule> ALL =
      Stream.of(ON_SELECTION, ON_INSTRUCTIONS, ON_SCHEDULES).flatMap(List::stream).toList();

  private static final List<RulePage> PAGES =
      Stream.of(
              ALL.stream().map(Rule::page),
              LanguageErrors.ALL.stream(),
              MachineErrors.ALL.stream(),
              PatternErrors.ALL.stream(),
              Stream.of(
                  UNUSED_ALLOW,
                  WorkspacePages.FILE_NOT_INCLUDED,
                  WorkspacePages.BAD_SETTINGS,
                  LanguageErrors.DUMP))
          .flatMap(pages -> pages)
          .sorted(Comparator.comparing(RulePage::group))
          .toList();

  private static final Map<String, RulePage> BY_CODE =
      PAGES.stream().collect(Collectors.toMap(RulePage::code, page -> page));

  private Rules() {}

  /** Whether a rule looks for findings at all. One that is off by default waits to be asked for. */
  public static boolean runsWith(String code, Set<String> enabled) {
    return page(code).map(RulePage::onByDefault).orElse(true) || enabled.contains(code);
  }

  /** Whether a rule is among the first to give its findings. */
  public static boolean isOnSelection(String code) {
    return ON_SELECTION.stream().anyMatch(rule -> rule.page().code().equals(code));
  }

  public static List<RulePage> pages() {
    return PAGES;
  }

  public static Optional<RulePage> page(String code) {
    return Optional.ofNullable(BY_CODE.get(code));
  }

  /** The codes of the rules that can be allowed, turned off or given another severity. */
  public static List<String> codes() {
    return PAGES.stream()
        .filter(page -> page.severity() != Severity.ERROR || page.group() == Group.BUILD_ERRORS)
        .map(RulePage::code)
        .toList();
  }

  /** The backend that the examples on all pages extend. */
  public static String examplePrelude() {
    return """
        include "llvm/Target/Target.td"

        class DemoReg<string name> : Register<name> { let Namespace = "Demo"; }
        foreach n = 0...3 in {
          def R#n : DemoReg<"r"#n>;
          def X#n : DemoReg<"x"#n>;
          def F#n : DemoReg<"f"#n>;
        }
        def CC : DemoReg<"cc">;
        def GPR : RegisterClass<"Demo", [i32], 32, (sequence "R%u", 0, 3)>;
        def GPR64 : RegisterClass<"Demo", [i64], 64, (sequence "X%u", 0, 3)>;
        def FPR : RegisterClass<"Demo", [f64], 64, (sequence "F%u", 0, 3)>;
        def CCR : RegisterClass<"Demo", [i32], 32, (add CC)> { let isAllocatable = false; }

        def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplier">;
        def FeatureDSP : SubtargetFeature<"dsp", "HasDSP", "true", "DSP", [FeatureMul]>;
        def FeatureFPU : SubtargetFeature<"fpu", "HasFPU", "true", "Floating point">;
        def HasMul : Predicate<"Subtarget->hasMul()">, AssemblerPredicate<(all_of FeatureMul)>;
        def HasDSP : Predicate<"Subtarget->hasDSP()">, AssemblerPredicate<(all_of FeatureDSP)>;
        def HasFPU : Predicate<"Subtarget->hasFPU()">, AssemblerPredicate<(all_of FeatureFPU)>;

        def uimm4 : Operand<i32>, ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;
        def simm8 : Operand<i32>, ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;

        class Inst<dag o, dag i, string asm, list<dag> pattern = []> : Instruction {
          let Namespace = "Demo";
          let Size = 4;
          let OutOperandList = o;
          let InOperandList = i;
          let AsmString = asm;
          let Pattern = pattern;
        }
        class RR<string name> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), name # " $d, $a, $b">;
        class RI<string name, Operand k> : Inst<(outs GPR:$d), (ins GPR:$a, k:$k), name # " $d, $a, $k">;
        let hasSideEffects = false in {
          def ADD : RR<"add">; // tdlens: means(?)
          def ADDI : RI<"addi", simm8>; // tdlens: means(?)
          def INC : RI<"inc", uimm4>; // tdlens: means(?)
        }

        def DemoInstrInfo : InstrInfo;
        def DemoWriter : AsmWriter { let PassSubtarget = 1; }
        def Demo : Target { let InstructionSet = DemoInstrInfo; let AssemblyWriters = [DemoWriter]; }
        """;
  }
}
