package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoverTest extends EditorFixture {
  private static final String FIRST = "def First : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "d‸ef p : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;",
        "def ‸p : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;",
        "def p : P‸at<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;",
        "def p : Pat<(ro‸tl GPR:$x, GPR:$y), (TWO $x, $y)>;",
        "def ‸p : I<(outs GPR:$d), (ins GPR:$x, GPR:$y), [(set GPR:$d, (rotl GPR:$x, GPR:$y))]>;",
      })
  void patternShowsTypesRowsAndARun(String marked) {
    editor.type(INSTRUCTIONS + marked);

    assertThat(editor.hover())
        .contains(
            "Complexity 3", "(rotl:i32 GPR:i32:$x, GPR:i32:$y)", "ISD::ROTL", "This pattern wins")
        .containsPattern("\\[\\d+]\\(command:tdlens.showOffset\\S+\\) `OPC_MorphNodeTo")
        .containsSubsequence("This pattern wins", "#### Sample run", "#### Table rows");
  }

  @Test
  void instructionSaysWhatItComputesAndWhoSaysSo() {
    editor.type(
        INSTRUCTIONS
            + FIRST
            + "def ‸DIFF : I<(outs GPR:$d), (ins GPR:$x, GPR:$y)>;\n"
            + "def : Pat<(udiv GPR:$x, GPR:$y), (DIFF $y, $x)>;");

    assertThat(editor.hover())
        .containsSubsequence(
            "#### Meaning",
            "`(DIFF $y, $x)` computes `(udiv $x, $y)`, by the pattern at [Instrs.td:8]");
  }

  @Test
  void patternGivesItsVerdict() {
    String text =
        """
        def ROT : I<(outs GPR:$d), (ins GPR:$x, GPR:$y)>;
        def : Pat<(rotl GPR:$x, GPR:$y), (ROT $x, $y)>;
        d‸ef : Pat<(rotl (rotl GPR:$x, GPR:$y), GPR:$z), (ROT (ROT $x, $y), $z)>;
        """;
    editor.type(INSTRUCTIONS + text);
    assertThat(editor.hover()).contains("**Result:** proved.");

    editor.type(INSTRUCTIONS + text.replace("(ROT (ROT $x, $y)", "(ROT (ROT $y, $x)"));
    assertThat(editor.hover()).containsSubsequence("**Wrong result:** for ", "#### Sample run");
  }

  @Test
  void shadowedPatternNamesTheWinner() {
    editor.type(INSTRUCTIONS + FIRST + "d‸ef : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;");

    assertThat(editor.hover())
        .contains(
            "Never selected",
            "to 'First'** at [Instrs.td:6](" + editor.uri(TestEditor.FILE) + "#L6,");
  }

  @Test
  void instructionShowsItsSyntaxBitsSizeFeaturesAndFlags() {
    editor.type(
        INSTRUCTIONS
            + """
            def FeatureFar : SubtargetFeature<"far", "HasFar", "true", "Far loads">;
            def HasFar : Predicate<"Subtarget->hasFar()">, AssemblerPredicate<(all_of FeatureFar)>;
            def ‸GET : I<(outs GPR:$d), (ins GPR:$p, i32imm:$k)>, Requires<[HasFar]> {
              bits<2> d;
              bits<2> p;
              bits<6> k;
              bits<16> Inst = {1, 0, ?, 1, k{5}, p, 0, 1, 1, k{4-1}, d};
              bit isFar = false;
              let isFar = true;
              let Size = 2;
              let AsmString = "get{.w|.l}\\t$d, [$p + $k]";
              let canFoldAsLoad = true;
            }
            def : Pat<(i32 (load GPR:$p)), (GET $p, 0)>;
            """);

    assertThat(editor.hover())
        .containsSubsequence(
            "#### Instruction",
            "get.w $d, [$p + $k]",
            """
             15 12   11   10 9 8 6 5      2 1 0
            ┌─────┬──────┬────┬───┬────────┬───┐
            │10?1 │ k{5} │ p  │011│ k{4-1} │ d │
            └─────┴──────┴────┴───┴────────┴───┘
            """,
            "**Size** 2 bytes",
            "**Requires** HasFar",
            "far",
            "**Flags** canFoldAsLoad  \n",
            "**Inferred** mayLoad, from a pattern at [Instrs.td:");
  }

  @Test
  void aLongEncodingIsDrawnInRowsForEachMode() {
    editor.type(
        INSTRUCTIONS
            + """
            def Wide : HwMode<[]>;
            def Long : InstructionEncoding { let Size = 12; bits<96> Inst = 1; }
            def ‸HALT : I<(outs), (ins)> { let EncodingInfos = EncodingByHwMode<[Wide], [Long]>; }
            """);

    assertThat(editor.hover())
        .containsSubsequence(
            "In Wide:", " 95 ", " 64\n", " 63 ", " 32\n", "│" + "0".repeat(31) + "1│")
        .contains("**Inferred** hasSideEffects, since no pattern tells otherwise");
  }

  @Test
  void instructionShowsItsLatencyOnEachProcessor() {
    editor.type(
        INSTRUCTIONS
            + """
            def WriteMul : SchedWrite;
            def Product : InstrItinClass;
            def ‸MULT : I<(outs GPR:$d), (ins GPR:$x)>, Sched<[WriteMul]> { let Itinerary = Product; }
            foreach name = ["Small", "Wide", "Without"] in
              def name : SchedMachineModel { let CompleteModel = false; }
            def : ProcessorModel<"s10", Small, []>;
            def : ProcessorModel<"s2", Small, []>;
            def : ProcessorModel<"wide", Wide, []>;
            def : ProcessorModel<"without", Without, []>;
            let SchedModel = Small in def : WriteRes<WriteMul, []> { let Latency = 3; }
            let SchedModel = Without in def : WriteRes<WriteMul, []> { let Unsupported = true; }
            let SchedModel = Wide in {
              def : WriteRes<WriteMul, []>;
              def Twice : WriteSequence<[WriteMul], 2>;
              def Either : SchedWriteVariant<[SchedVar<SchedPredicate<"x">, [WriteMul]>,
                                              SchedVar<NoSchedPred, [Twice]>]>;
              def : InstRW<[Either], (instregex "^MULT$")>;
            }
            def Unit : FuncUnit;
            def Stages : ProcessorItineraries<[Unit], [], [
              InstrItinData<Product, [InstrStage<1, [Unit]>, InstrStage<6, [Unit]>]>]>;
            def : Processor<"old", Stages, []>;
            """);

    assertThat(editor.hover())
        .containsSubsequence(
            "#### Latency",
            "**1 to 2 cycles** on wide",
            "**3 cycles** on s2, s10",
            "**7 cycles** on old")
        .doesNotContain("without");
  }

  @Test
  void aBackendWithGlobalISelGetsItsVerdictAndTheGenericMir() {
    String pattern = "d‸ef : Pat<(add (mul GPR:$x, 3), simm8:$k), (ADDI $x, simm8:$k)>;";
    editor.type(pattern);
    assertThat(editor.hover()).doesNotContain("GlobalISel");

    String bank = "def : RegisterBank<\"GPRB\", [GPR]>;\n";
    editor.type(bank + pattern);
    assertThat(editor.hover())
        .contains(
            "GlobalISel imports it.",
            """
            %0:_(s32) = G_CONSTANT 3
            %1:_(s32) = G_MUL %x:gprb(s32), %0
            %k:_(s32) = G_CONSTANT $k ; simm8
            %2:gprb(s32) = G_ADD %1, %k
            """);

    editor.type(bank + pattern.replace("add", "addc"));
    assertThat(editor.hover()).contains("GlobalISel skips it:", "'addc' has no GINodeEquiv");
  }

  @Test
  void hundredsOfEntriesStayShort() {
    editor.type(
        INSTRUCTIONS + "foreach n = 1...300 in d‸ef : Pat<(rotl GPR:$x, (i32 n)), (ONE $x)>;");

    assertThat(editor.hover()).contains("Makes 300 records", "1 of 300 entries");
    assertThat(editor.hover().lines().count()).isLessThan(80);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      class C<int n> { int x = !add(n, 1); } def ‸a : C<1>;          | int x = 2;
      class C { int x = 0; } multiclass M { def a : C; } defm X : M; defvar v = ‸Xa; | def Xa : C
      multiclass M { def a; def b; } defm ‸X : M;                    | Xa~Xb
      for‸each i = 0...2 in def q # i;                               | q0~q1~q2
      // Counts things.~class C<int n = 1>;~def : ‸C;                | class C<int n = 1>~```~~Counts things.
      /* Counts~ * things. */~class ‸C;                              | Counts~things.
      class C {~  int x; // In bytes.~}~def : C { let ‸x = 1; }      | In bytes.
      class C { int x = 0; }~let x = 2 in~def a : C;~defvar v = a.‸x; | x = 2;~```~~In a, set by the enclosing let at [Instrs.td:2]
      class C { int x = 0; }~let ‸x = 2 in~def a : C { let x = 3; }  | x = 3;~```~~In a, set by the let at [Instrs.td:3]
      def ‸a { int x = missing; int y = 2; }                         | int y = 2;
          defvar v = !listsp‸lat(1, 2);                                  | A list that repeats one value.
      // [a](b) <img> `c`~class ‸C;                                  | \\[a\\](b) \\<img\\> \\`c\\`
      def ‸a { string s = "```"; }                                   | ````tablegen~string s = "```";
      """)
  void explainsWhatIsUnderTheCursor(String marked, String expected) {
    editor.type(marked.replace('~', '\n'));

    assertThat(editor.hover()).contains(expected.replace('~', '\n'));
  }

  @Test
  void operandShowsItsInferredType() {
    editor.type(INSTRUCTIONS + "def : Pat<(rotl GPR:$x, GPR:$y), (TWO $‸x, $y)>;");

    assertThat(editor.hover()).contains("**Type** i32");
  }

  @Test
  void commentHasNoHover() {
    editor.type("def a { // no‸thing\n}");

    assertThat(editor.hover()).isEmpty();
  }
}
