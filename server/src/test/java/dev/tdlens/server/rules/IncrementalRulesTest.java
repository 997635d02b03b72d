package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An edit reruns only the checks that read something which it changed. */
class IncrementalRulesTest {
  private static final String PATTERNS =
      """
      def LD : Inst<(outs GPR:$d), (ins GPR:$p), "ld $d, $p", [(set GPR:$d, (load GPR:$p))]>;
      def GET : Inst<(outs GPR:$d), (ins GPR:$p), "get $d, $p">;
      def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
      def : Pat<(add GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;
      def : Pat<(smin GPR:$a, GPR:$b), (ADD $a, $b)>;
      def : Pat<(i32 (xor (load GPR:$p), GPR:$q)), (ADD (LD $p), (GET $q))>;
      """;

  private final Bench bench = new Bench();

  private static String lowering(String statements) {
    return """
        DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM) : TargetLowering(TM) {
          addRegisterClass(MVT::i32, &Demo::GPRRegClass);
          %s
        }
        """
        .formatted(statements);
  }

  private static Map<String, Integer> rulesRun(Analysis analysis) {
    Map<String, Integer> runs = new HashMap<>(analysis.runs());
    runs.keySet().retainAll(Rules.codes());
    return runs;
  }

  @Test
  void aCommentRunsNoRule() {
    bench.withCpp(lowering(""));
    assertThat(rulesRun(bench.analyse(PATTERNS))).hasSizeGreaterThan(15);
    Analysis moved = bench.analyse("// A note.\n" + PATTERNS);
    assertThat(rulesRun(moved)).isEmpty();
    assertThat(moved.runs()).doesNotContainKeys("rivalry", "sample");
  }

  @Test
  void aNewEntryIsCheckedByItself() {
    bench.analyse(PATTERNS);
    Analysis edited = bench.analyse(PATTERNS + "def : Pat<(add GPR:$a, 100), (INC $a, 1)>;\n");
    assertThat(edited.runs())
        .containsEntry("imm-range-mismatch", 1)
        .containsEntry("rivalry", 1)
        .containsEntry("sweep of a root", 1)
        .doesNotContainKeys("sweep of the instructions", "custom-without-lowering");
  }

  @Test
  void onlyANewNameRunsTheExpressionsOfASchedule() {
    String model =
        """
        def Tiny : SchedMachineModel { let CompleteModel = false; }
        def : ProcessorModel<"tiny", Tiny, []>;
        let SchedModel = Tiny in {
          def Quick : SchedWriteRes<[]>;
          def : InstRW<[Quick], (instregex "^(LD|GET)$")>;
        }
        """;
    assertThat(bench.analyse(PATTERNS + model).runs()).containsKeys("tree of names", "bad-instrw");
    String more = PATTERNS + "def : Pat<(add GPR:$a, 100), (INC $a, 1)>;\n";
    assertThat(bench.analyse(more + model).runs())
        .doesNotContainKeys(
            "overrides", "machine models", "usage of a model", "bad-instrw", "incomplete-schedule");
    assertThat(bench.analyse(more.replace("get $d", "fetch $d") + model).runs())
        .containsKey("demands")
        .doesNotContainKeys("tree of names", "overrides", "usage of a model");
    assertThat(bench.analyse(more + "def SUB : RR<\"sub\">;\n" + model).runs())
        .containsKey("tree of names")
        .doesNotContainKeys("machine models", "usage of a model");
  }

  @Test
  void aChangeOfTheCppRunsOnlyItsReaders() {
    Analysis before = bench.withCpp(lowering("")).analyse(PATTERNS);
    Analysis after =
        bench
            .withCpp(lowering("setOperationAction(ISD::SMIN, MVT::i32, Legal);"))
            .analyse(PATTERNS);
    assertThat(before.diagnostics())
        .extracting(Diagnostic::code)
        .contains("pattern-for-expanded-op");
    assertThat(after.diagnostics())
        .extracting(Diagnostic::code)
        .doesNotContain("pattern-for-expanded-op");
    assertThat(rulesRun(after))
        .containsKeys("pattern-for-expanded-op", "legal-op-without-pattern")
        .doesNotContainKeys(
            "imm-for-immarg",
            "missing-tied-operand",
            "multiple-memory-results",
            "shadowed-pattern");
    assertThat(after.runs().get("pattern-for-expanded-op"))
        .isLessThan(before.runs().get("pattern-for-expanded-op"));
  }

  @Test
  void newlyInferredFlagsReachTheOldEntryThatReadThem() {
    Analysis before = bench.analyse(PATTERNS);
    Analysis after = bench.analyse(PATTERNS + "def : Pat<(i32 (zextloadi8 GPR:$p)), (GET $p)>;\n");
    assertThat(before.diagnostics())
        .extracting(Diagnostic::code)
        .doesNotContain("multiple-memory-results");
    assertThat(after.diagnostics())
        .extracting(Diagnostic::code)
        .contains("multiple-memory-results");
    // The new entry, and for this rule the two operand orders of the xor.
    assertThat(after.runs())
        .containsEntry("multiple-memory-results", 3)
        .containsEntry("imm-for-immarg", 1);
  }
}
