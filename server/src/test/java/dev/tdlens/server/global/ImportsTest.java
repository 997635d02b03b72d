package dev.tdlens.server.global;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code imports} command, and the repairs that it names. */
class ImportsTest {
  private static final String DECLARATIONS =
      """
      def GPRBank : RegisterBank<"GPRB", [GPR]>;
      def twirl : SDNode<"DemoISD::TWIRL", SDTIntBinOp>;
      def fetch : SDNode<"DemoISD::FETCH", SDTLoad, [SDNPHasChain, SDNPMayLoad]>;
      def offset : ComplexPattern<i32, 1, "selectOffset">;
      def Negated : SDNodeXForm<imm, [{ return negate(N); }]>;
      def small : PatLeaf<(imm), [{ return N->isOne(); }]>;
      def even : PatLeaf<(i32 GPR:$x), [{ return isEven(N); }]>;
      def odd : PatLeaf<(i32 GPR:$x), [{ return isOdd(N); }]> {
        let GISelLeafPredicateCode = [{ return isOdd(Reg); }];
      }
      def lone : PatFrag<(ops node:$x, node:$y), (or node:$x, node:$y), [{ return isLone(N); }]>;
      def both : PatFrag<(ops node:$x, node:$y), (or node:$x, node:$y), [{ return isBoth(N); }]> {
        let GISelPredicateCode = [{ return isBoth(MI); }];
      }
      def low : SubRegIndex<32>;
      def P0 : DemoReg<"p0"> { let SubRegs = [R0]; let SubRegIndices = [low]; }
      def Pairs : RegisterClass<"Demo", [i64], 64, (add P0)>;
      def Mixed : RegisterClass<"Demo", [i64], 64, (add P0, X0)>;
      def memory : Operand<i32> { let MIOperandInfo = (ops GPR, simm8); }
      def LD : Inst<(outs GPR:$d), (ins memory:$m), "ld $d, $m">;
      def GET : Inst<(outs GPR:$d), (ins GPR:$p), "get $d, $p">;
      """;

  private Session session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
  }

  private Session.Outcome imports(String... more) {
    return session.run(
        Stream.concat(Stream.of("imports", "--builtin-includes", "Demo.td"), Stream.of(more))
            .toArray(String[]::new));
  }

  private List<String> causesOfTheOnlyPattern() {
    List<JsonObject> rows = imports("--format", "json").findings();
    assertThat(rows).hasSize(1);
    List<String> causes =
        rows.get(0).getAsJsonArray("causes").asList().stream()
            .map(cause -> cause.getAsJsonObject().get("kind").getAsString())
            .toList();
    assertThat(rows.get(0).get("imported").getAsBoolean()).isEqualTo(causes.isEmpty());
    return causes;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (add GPR:$a, simm8:$k), (ADDI $a, simm8:$k)                      |
          (i32 (sextloadi8 GPR:$p)), (GET $p)                              |
          (both GPR:$a, odd:$b), (ADD $a, $b)                              |
          (i32 (setlt GPR:$a, GPR:$b)), (ADD $a, $b)                       |
          (i32 (trunc Pairs:$a)), (EXTRACT_SUBREG Pairs:$a, low)           |
          (i64 (zext GPR:$a)), (SUBREG_TO_REG (i64 0), GPR:$a, low)        |
          (twirl GPR:$a, GPR:$b), (ADD $a, $b)                             | no-node-equivalent
          (add GPR:$a, offset:$k), (ADDI $a, offset:$k)                    | no-complex-equivalent
          (twirl GPR:$a, imm:$k), (ADDI $a, (Negated $k))                  | no-node-equivalent no-renderer
          (lone GPR:$a, GPR:$b), (ADD $a, $b)                              | no-predicate-code
          (add GPR:$a, small:$k), (ADDI $a, imm:$k)                        | constant-predicate
          (sub GPR:$a, even:$b), (ADD $a, $b)                              | no-leaf-predicate-code
          (i32 (setoeq GPR:$a, GPR:$b)), (ADD $a, $b)                      | no-comparison
          (i32 (load (add GPR:$p, simm8:$k))), (LD $p, simm8:$k)           | operand-count
          (i32 (abs i32:$a)), (i32 $a)                              | result-without-instruction
          (i32 (trunc i64:$a)), (EXTRACT_SUBREG $a, low)                   | no-operand-class
          (i32 (trunc GPR64:$a)), (EXTRACT_SUBREG GPR64:$a, low)           | no-such-part
          (i32 (trunc Mixed:$a)), (EXTRACT_SUBREG Mixed:$a, low)           | part-of-some
          (f64 (sint_to_fp GPR:$a)), (SUBREG_TO_REG (i64 0), GPR:$a, low)  | no-whole-class
          (i32 undef), (IMPLICIT_DEF)                                      | no-result-class
          """)
  void eachPatternHasItsCauses(String pattern, @Nullable String causes) throws IOException {
    session.withBackend(DECLARATIONS + "def : Pat<" + pattern + ">;\n");

    assertThat(String.join(" ", causesOfTheOnlyPattern())).isEqualTo(causes == null ? "" : causes);
  }

  @Test
  void anOlderReleaseNeedsTheClassOfEachOperandInTheResult() throws IOException {
    session.withBackend("def : Pat<(sub GPR:$a, (abs GPR:$b)), (ADD $a, $b)>;");

    assertThat(imports("--llvm", "19").out()).contains("passes '$b' without a class");
    assertThat(imports("--llvm", "21").out()).isEmpty();
  }

  @Test
  void thePlaceIsThatOfTheDefInItsMulticlassAndTheCommonestReasonComesFirst() throws IOException {
    session.withBackend(
        """
        def : Pat<(addc GPR:$a, GPR:$b), (ADD $a, $b)>;
        multiclass With<int n> {
          def _p : Pat<(subc GPR:$a, (i32 n)), (INC $a, n)>;
        }
        defm One : With<1>;
        defm Two : With<2>;
        """);

    assertThat(imports("--format", "json").findings("record", "file", "line"))
        .contains("One_p Test.td 3", "Two_p Test.td 3");
    assertThat(imports().out())
        .containsSubsequence(
            "2 patterns skipped: the node 'subc'",
            "Test.td:3: One_p, and 1 more",
            "1 pattern skipped: the node 'addc'");
  }

  @Test
  void whatLlvmPassesOverIsCountedAndListedOnRequest() throws IOException {
    session.withBackend(
        "let GISelShouldIgnore = true in def P : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;");

    assertThat(imports("--format", "json").findings()).isEmpty();
    assertThat(imports().err()).contains("passes over 1");
    assertThat(imports("--format", "json", "--all").findings("record", "imported"))
        .containsExactly("P false");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(twirl GPR:$a, timm:$k), (ADDI $a, timm:$k)",
        "(i32 (fetch GPR:$p)), (GET $p)",
        "(add GPR:$a, offset:$k), (ADDI $a, offset:$k)",
        "(sub GPR:$a, uimm4:$k), (ADDI $a, (Negated $k))"
      })
  void theSkeletonMakesThePatternImport(String pattern) throws IOException {
    session.withBackend(DECLARATIONS + "def : Pat<" + pattern + ">;\n");
    String root = session.read("Demo.td").strip().replace("\n", "\r\n") + " // no line break";
    session.write("Demo.td", root);

    JsonObject edit =
        session.lintAll("Demo.td").findings().stream()
            .filter(finding -> finding.get("code").getAsString().equals("pattern-not-imported"))
            .flatMap(finding -> finding.getAsJsonArray("fixes").asList().stream())
            .map(fix -> fix.getAsJsonObject().getAsJsonArray("edits").get(0).getAsJsonObject())
            .findFirst()
            .orElseThrow();
    session.write("Demo.td", root + edit.get("text").getAsString());

    assertThat(edit.get("line").getAsLong()).isEqualTo(root.lines().count());
    assertThat(session.read("Demo.td").replace("\r\n", "")).doesNotContain("\n");
    assertThat(causesOfTheOnlyPattern()).isEmpty();
  }

  @Test
  void anAllowanceForTheRuleIsNotCalledUnusedWhileTheRuleIsOff() throws IOException {
    session.withBackend(
        DECLARATIONS
            + "// tdlens: allow(pattern-not-imported)\n"
            + "def : Pat<(twirl GPR:$a, GPR:$b), (ADD $a, $b)>;\n");

    assertThat(session.lint("Demo.td", "--format", "json").findings("code"))
        .doesNotContain("unused-allow");
    assertThat(session.lintAll("Demo.td").findings("code"))
        .doesNotContain("unused-allow", "pattern-not-imported");
  }
}
