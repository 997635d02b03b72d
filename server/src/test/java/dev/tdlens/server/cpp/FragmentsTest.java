package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.fragment.Fragments;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.logic.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FragmentsTest {
  private static final Demo DEMO =
      new Demo("")
          .file(
              "DemoISelDAGToDAG.cpp",
              """
              static constexpr unsigned Limit = 1 << 3;
              static bool isSmall(int64_t V, unsigned &Half) { Half = V / 2; return V >= 0 && V < Limit; }
              """);

  private static IntegerSet accepted(String code) {
    DEMO.tablegen("def leaf : ImmLeaf<i32, [{ " + code + " }]>;");
    return DEMO.cpp().fragments().accepted(DEMO.def("leaf"), DEMO.type("i32"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          return isInt<12>(Imm); => -2048..2047
          return isShiftedUInt<5, 2>(Imm); => 0..124 in steps of 4
          return Imm != 0 && isInt<6>(Imm); => -32..31 without 0
          return (uint32_t)Imm < 17; => 0..16
          return Imm < 4u; => -2147483648..3
          return Imm < 4ull; => 0..3
          return Imm == (short)Imm; => -32768..32767
          return (Imm & ~0xF0) == 0; => 0..240 in steps of 16
          return isUInt<3>(Imm - 1); => 1..8
          return Imm > -9 && Imm < 9 && Imm % 4 == 0; => -8..8 in steps of 4
          return isPowerOf2_32(Imm) && Imm > 0 && Imm < 100; => some of 1..64
          uint8_t V = Imm; if (V != Imm) return false; V += 250; return V < 2; => 6..7
          switch (Imm) { case 1: case 2: return true; default: break; } return Imm == 3; => 1..3
          for (int I = 0; I < 3; ++I) if (Imm == I * 8) return true; return false; => 0..16 in steps of 8
          unsigned Half; return isSmall(Imm, Half) && Half == 3; => 6..7
          """)
  void knowsExactlyWhatABodyAccepts(String code, String values) {
    IntegerSet set = accepted(code);
    assertThat(set.isExact()).isTrue();
    assertThat(set.describe()).isEqualTo(values);
  }

  @Test
  void unreadableCodeLeavesOnlyWhatItDecidesUnknown() {
    IntegerSet set = accepted("return Imm == 1 || (isUInt<4>(Imm) && encodes(Imm));");
    assertThat(List.of(set.contains(1), set.contains(2), set.contains(16)))
        .containsExactly(Verdict.YES, Verdict.UNKNOWN, Verdict.NO);
    assertThat(set.isSubsetOf(accepted("return isInt<8>(Imm);"))).isEqualTo(Verdict.YES);
    assertThat(set.isSubsetOf(accepted("return Imm < 3;"))).isEqualTo(Verdict.UNKNOWN);
    assertThat(set.isSubsetOf(accepted("return Imm > 3;"))).isEqualTo(Verdict.NO);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          unsigned V = 0; fill(V); return V == 0; => 5
          int V = 0; V ->* 3; return V == 0; => 5
          int V = 0; while (more()) ++V; return V < 3; => 5
          return (1 << Imm) == 32; => 40
          return Imm == ; => 5
          """)
  void neverGuesses(String code, long value) {
    assertThat(accepted(code).contains(value)).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void runsPredicatesAndTransformsOnANodeInASubtarget() {
    Demo demo =
        new Demo(
            """
            def wide : PatLeaf<(imm), [{
              return N->getAPIntValue().isIntN(Subtarget->hasMul() ? 8 : 4) && N->hasOneUse(); }]>;
            def neg : SDNodeXForm<imm, [{
              return CurDAG->getTargetConstant(-N->getZExtValue(), SDLoc(N), MVT::i16); }]>;
            def odd : PatLeaf<(imm), [{ return isOdd(N); }]>;
            """);
    Dag dag = new Dag(demo.analyse().patterns().orElseThrow().target());
    Edge constant = dag.constant(200, demo.type("i32"));
    dag.addRoot(constant);
    Subtarget plain = demo.cpp().subtarget(List.of(), new Assumptions(Map.of()));
    Subtarget dsp = demo.cpp().subtarget(List.of("dsp"), new Assumptions(Map.of()));
    assertThat(plain.test(demo.def("wide"), constant)).contains(false);
    assertThat(dsp.test(demo.def("wide"), constant)).contains(true);
    assertThat(dsp.test(demo.def("odd"), constant)).isEmpty();
    assertThat(dsp.transform(demo.def("neg"), constant))
        .contains(new Subtarget.Constant(-200, demo.type("i16")));
    Fragments fragments = demo.cpp().fragments();
    assertThat(
            fragments
                .acceptedAfter(demo.def("neg"), demo.type("i16"), demo.def("uimm4"))
                .describe())
        .isEqualTo("-15..0");
  }
}
