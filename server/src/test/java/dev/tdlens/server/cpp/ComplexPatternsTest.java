package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.dag.Assumptions.Assumption;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Runner;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions of complex patterns are run where the selector's C++ is at hand. */
class ComplexPatternsTest {
  private static final String PATTERNS =
      """
      def place : ComplexPattern<i32, 2, "selectPlace">;
      def FETCH : Inst<(outs GPR:$d), (ins GPR:$base, i32imm:$offset), "",
                       [(set GPR:$d, (ctpop (place GPR:$base, i32imm:$offset)))]>;
      def COUNT : Inst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, (ctpop GPR:$a))]>;
      """;
  private static final String READABLE =
      """
      if (auto *Slot = dyn_cast<FrameIndexSDNode>(N))
        return useFrame(Slot, Base, Offset);
      SDLoc DL(N);
      if (auto *Whole = dyn_cast<ConstantSDNode>(N)) {
        Base = CurDAG->getRegister(Demo::R0, MVT::i32);
        Offset = CurDAG->getTargetConstant(Whole->getZExtValue(), DL, MVT::i32);
        return true;
      }
      if (!CurDAG->isBaseWithConstantOffset(N))
        return false;
      int64_t Bytes = cast<ConstantSDNode>(N.getOperand(1))->getSExtValue();
      Base = N.getOperand(0);
      if (Bytes >= 128)
        Base = SDValue(CurDAG->getMachineNode(Demo::COUNT, DL, MVT::i32, Base), 0);
      Offset = Bytes % 4 ? encode(Bytes) : CurDAG->getTargetConstant(Bytes / 4, DL, MVT::i32);
      return true;
      """;

  private static Run run(String body, String operand, Map<String, Boolean> assumed) {
    Demo demo =
        new Demo(PATTERNS)
            .file(
                "DemoISelDAGToDAG.cpp",
                "bool DemoDAGToDAGISel::selectPlace(SDValue N, SDValue &Base, SDValue &Offset) {"
                    + body
                    + "}");
    return new Runner(demo.analyse().table(Monitor.NONE).orElseThrow(), demo.cpp(), Monitor.NONE)
        .run(
            new Request(
                Request.Syntax.EXPRESSION, "(i32 (ctpop " + operand + "))", List.of(), assumed));
  }

  private static String code(Run run) {
    return String.join("; ", Objects.requireNonNull(run.emitted()).lines())
        .replaceAll("%\\d:gpr = |killed ", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          i32:$p => COUNT %p
          (i32 40) => FETCH $r0, 40
          (add i32:$p, 16) => FETCH %p, 4
          (add i32:$p, 256) => COUNT %p; FETCH %0, 64
          (add i32:$p, 3) => FETCH %p, <place.1>
          """)
  void yieldsWhatItsFunctionComputes(String operand, String code) {
    Run run = run(READABLE, operand, Map.of());

    assertThat(code(run)).isEqualTo(code);
    assertThat(run.assumptions()).isEmpty();
    assertThat(run.faults()).isEmpty();
  }

  @Test
  void isAnAssumptionWhereItsAnswerCannotBeRead() {
    Run run = run("Base = N; return isNear(N);", "i32:$p", Map.of());

    assertThat(run.opcodes()).containsExactly("COUNT");
    assertThat(run.assumptions()).map(Assumption::name).containsExactly("place");
  }

  @Test
  void anOpaqueOneTakesABaseAndOffsetApart() {
    assertThat(code(run("return isNear(N);", "(add i32:$p, 16)", Map.of("place", true))))
        .isEqualTo("FETCH %p, <place.1>");
  }

  @Test
  void theUserOverrulesIt() {
    assertThat(run(READABLE, "i32:$p", Map.of("place", true)).opcodes()).containsExactly("FETCH");
  }
}
