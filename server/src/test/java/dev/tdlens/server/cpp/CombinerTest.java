package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.fold.Combiner;
import dev.tdlens.compiler.isel.fold.Level;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Runner;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CombinerTest {
  private static final String FABS = "(i64 (bitconvert (f64 (fabs f64:$x))))";
  private static final String WIDE =
      """
      addRegisterClass(MVT::i64, &Demo::GPR64RegClass);
      addRegisterClass(MVT::f64, &Demo::FPRRegClass);
      """;
  private static final Demo WITHOUT_CPP = new Demo("");

  private static List<Stage> prepare(Demo demo, String dag) {
    Analysis analysis = demo.analyse();
    Runner runner =
        new Runner(analysis.table(Monitor.NONE).orElseThrow(), demo.cpp(), Monitor.NONE);
    return runner
        .run(new Request(Request.Syntax.EXPRESSION, dag, List.of(), Map.of()))
        .preparation();
  }

  /** The last DAG as a term, and why the passes stopped if they did. */
  private static String outcome(List<Stage> stages) {
    Stage last = stages.get(stages.size() - 1);
    return term(last.after().roots().get(0)) + (last.stop() == null ? "" : " " + last.stop());
  }

  private static String term(Edge value) {
    List<Edge> operands = value.node().operands();
    if (value.node().detail() instanceof Detail.Condition code) {
      return code.name();
    } else if (value.node().detail() instanceof Detail.Memory access) {
      return "(load " + access.resize() + ")";
    }
    return operands.isEmpty()
        ? value.node().detail().suffix().replaceAll("[ %<>]", "")
        : operands.stream()
            .map(CombinerTest::term)
            .collect(Collectors.joining(" ", "(" + value.node().title() + " ", ")"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          (i32 (sub i32:$x, 5)) => (add x -5)
          (i32 (mul (i32 8), i32:$x)) => (shl x 3)
          (i32 (mul i32:$x, -4)) => (sub 0 (shl x 2))
          (i32 (mul i32:$x, 6)) => (mul x 6)
          (i32 (udiv i32:$x, 16)) => (srl x 4)
          (i32 (urem i32:$x, 16)) => (and x 15)
          (i32 (add (sub -1, i32:$x), 1)) => (sub 0 x)
          (i32 (add (sub 0, i32:$y), (or i32:$x, 0))) => (sub x y)
          (i32 (add (add i32:$x, 3), 4)) => (add x 7)
          (i32 (add (add i32:$x, 3), i32:$y)) => (add (add x y) 3)
          (i32 (xor i32:$x, (not i32:$y))) => (xor (xor y x) -1)
          (i32 (sub i32:$x, (not i32:$y))) => (add (add x y) 1)
          (i32 (sub (add i32:$x, i32:$y), $y)) => x
          (i32 (xor i32:$x, $x)) => 0
          (i32 (or i32:$x, -1)) => -1
          (i32 (shl (shl i32:$x, (i32 1)), (i32 2))) => (shl x 3)
          (i32 (shl (shl i32:$x, (i32 30)), (i32 2))) => (shl (shl x 30) 2)
          (i32 (or (shl i32:$x, (i32 3)), (srl $x, (i32 29)))) => (or (shl x 3) (srl x 29))
          (i32 (setcc i32:$x, (i32 5), SETLE)) => (setcc x 6 SETLT)
          (i32 (setcc i32:$x, (i32 5), SETUGE)) => (setcc x 4 SETUGT)
          (i32 (setcc i32:$x, (i32 0x7fffffff), SETLE)) => (setcc x 2147483647 SETLE)
          (f64 (fmul (fneg f64:$x), (fneg f64:$y))) => (fmul x y)
          (f64 (fadd f64:$x, (fneg f64:$y))) => (fsub x y)
          (i64 (bitconvert (f64 (fabs f64:$x)))) => (and (bitcast x) 9223372036854775807)
          (f64 (fneg (bitconvert i64:$x))) => (bitcast (xor x -9223372036854775808))
          """)
  void folds(String dag, String result) {
    assertThat(outcome(prepare(WITHOUT_CPP, dag))).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          ISD::ROTL, MVT::i32, Expand => (i32 (rotl i32:$x, (i32 3))) => (rotr x 29)
          ISD::MUL, MVT::i32, Promote => (i32 (mul i32:$x, i32:$y)) => (truncate (mul (any_extend x) (any_extend y)))
          ISD::ROTL, MVT::i32, Expand => (i32 (rotl i32:$x, i32:$y)) => (rotr x (sub 0 y))
          {ISD::ROTL, ISD::ROTR}, MVT::i32, Expand => (i32 (rotl i32:$x, (i32 3))) => (or (shl x 3) (srl x 29))
          ISD::ROTL, MVT::i32, Expand => (i32 (or (shl i32:$x, (i32 3)), (srl $x, (i32 29)))) => (rotr x 29)
          ISD::ROTR, MVT::i32, Expand => (i32 (or (srl i32:$x, (i32 29)), (shl $x, (i32 3)))) => (rotl x 3)
          ISD::ABS, MVT::i32, Expand => (i32 (abs i32:$x)) => (sub (xor x (sra x 31)) (sra x 31))
          ISD::ABS, MVT::i32, Legal => (i32 (sra (shl i32:$x, (i32 24)), (i32 24))) => (sign_extend_inreg x :i8)
          ISD::SIGN_EXTEND_INREG, MVT::i8, Expand => (i32 (sext_inreg i32:$x, i8)) => (sra (shl x 24) 24)
          ISD::FSUB, MVT::f64, Expand => (f64 (fsub f64:$x, f64:$y)) => (fadd x (fneg y))
          ISD::MUL, MVT::i32, LibCall => (i32 (mul i32:$x, i32:$y)) => library call
          ISD::MUL, MVT::i32, Custom => (i32 (mul i32:$x, i32:$y)) => the C++ of LowerOperation takes over
          ISD::MUL, MVT::i32, Expand => (i32 (mul i32:$x, i32:$y)) => is not modelled
          ISD::MUL, MVT::i32, choose() => (i32 (mul i32:$x, i32:$y)) => has an unreadable action
          """)
  void legalizes(String setting, String dag, String result) {
    Demo demo = new Demo("").lowering(WIDE + "setOperationAction(" + setting + ");", "");
    assertThat(outcome(prepare(demo, dag))).contains(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          ISD::SEXTLOAD, VT, MVT::i8, Expand => (i32 (sextloadi8 i32:$p)) => (sign_extend_inreg (load ANY_EXTEND) :i8)
          ISD::ZEXTLOAD, VT, MVT::i16, Expand => (i32 (zextloadi16 i32:$p)) => (and (load ANY_EXTEND) 65535)
          ISD::ZEXTLOAD, VT, MVT::i16, Expand => (i32 (zextloadi8 i32:$p)) => (load ZERO_EXTEND)
          {ISD::EXTLOAD, ISD::SEXTLOAD}, VT, MVT::i32, Expand => (i64 (sextloadi32 i32:$p)) => (sign_extend (load NONE))
          ISD::SEXTLOAD, VT, choose(), Expand => (i32 (sextloadi8 i32:$p)) => has an unreadable action
          """)
  void legalizesExtendingLoads(String setting, String dag, String result) {
    String loop = "for (MVT VT : MVT::integer_valuetypes()) setLoadExtAction(" + setting + ");";
    assertThat(outcome(prepare(new Demo("").lowering(WIDE + loop, ""), dag))).contains(result);
  }

  @Test
  void expandsATruncatingStore() {
    Demo demo =
        new Demo("").lowering(WIDE + "setTruncStoreAction(MVT::i64, MVT::i32, Expand);", "");
    List<Stage> stages = prepare(demo, "(truncstorei32 i64:$x, i32:$p)");
    assertThat(stages.get(stages.size() - 1).after().toString())
        .contains("i32 = truncate t0", "store<(i32)>");
  }

  @Test
  void withoutCppOnlyATargetWithAPatternGetsARotation() {
    Demo demo = new Demo("def : Pat<(rotr GPR:$a, GPR:$b), (ADD $a, $b)>;");
    assertThat(outcome(prepare(demo, "(i32 (or (shl i32:$x, (i32 3)), (srl $x, (i32 29))))")))
        .isEqualTo("(rotr x 29)");
  }

  @Test
  void stopsAtAnIllegalType() {
    assertThat(outcome(prepare(new Demo("").lowering("", ""), "(i64 (add i64:$x, i64:$y))")))
        .contains("i64 has no register class here");
  }

  @Test
  void aHookVetoesAFold() {
    String hook = "bool DemoTargetLowering::isFAbsFree(EVT VT) const { return VT == MVT::f64; }";
    assertThat(outcome(prepare(new Demo("").lowering(WIDE, hook), FABS)))
        .isEqualTo("(bitcast (fabs x))");
  }

  @Test
  void showsAFoldThatMakesACustomNodeAfterLegalization() {
    Demo demo = new Demo("").lowering(WIDE + "setOperationAction(ISD::AND, MVT::i64, Custom);", "");
    Dag dag = prepare(demo, FABS).get(0).before().copy();
    CppFacts cpp = demo.cpp();
    List<Stage> stages =
        new Combiner(
                demo.analyse().patterns().orElseThrow(),
                cpp,
                cpp.subtarget(List.of(), new Assumptions(Map.of())),
                Monitor.NONE)
            .run(dag, Level.LEGAL_OPERATIONS);
    assertThat(stages).hasSize(1);
    assertThat(stages.get(0).changes().get(1).description())
        .startsWith("The fold made a new and on i64, which is Custom, after legalization.");
    assertThat(stages.get(0).stop()).contains("LowerOperation takes over");
  }
}
