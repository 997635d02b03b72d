package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An edit tries again only the patterns that read a lesson which it changed. */
class IncrementalProofsTest {
  private static final String PATTERNS =
      """
      def SUB : RR<"sub">;
      def XOR : RR<"xor">;
      def MUL : RR<"mul">;
      def AND : RR<"and">;
      def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
      def : Pat<(xor GPR:$a, GPR:$b), (XOR $a, $b)>;
      def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;
      def : Pat<(add GPR:$a, GPR:$b), (SUB $a, (SUB (XOR $b, $b), $b))>;
      def : Pat<(or GPR:$a, GPR:$b), (XOR (XOR $a, $b), (AND $a, $b))>;
      foreach k = 1...50 in
        def : Pat<(xor (mul GPR:$a, GPR:$b), (xor (xor GPR:$c, (i32 k)), (i32 k))), (XOR (MUL $a, $b), $c)>;
      """;

  private final Bench bench = new Bench();

  @BeforeEach
  void analyseOnce() {
    assertThat(bench.analyse(PATTERNS).runs()).containsEntry("proof", 55);
  }

  private Analysis edited(String text) {
    Analysis analysis = bench.analyse(text);
    assertThat(Bench.describe(analysis)).isEqualTo(Bench.describe(new Bench().analyse(text)));
    return analysis;
  }

  @Test
  void aCommentTriesNothing() {
    assertThat(edited("// A note.\n" + PATTERNS).runs()).doesNotContainKeys("proof", "jury");
  }

  @Test
  void aLongerPatternIsTriedAlone() {
    String more = "def : Pat<(xor (sub GPR:$a, GPR:$b), GPR:$c), (XOR (SUB $a, $b), $c)>;\n";
    assertThat(edited(PATTERNS + more).runs()).containsEntry("proof", 1);
  }

  @Test
  void aChangedLessonReachesJustItsReaders() {
    Analysis swapped = edited(PATTERNS.replace("GPR:$b), (SUB $a, $b)", "GPR:$b), (SUB $b, $a)"));
    assertThat(swapped.runs()).containsEntry("proof", 2);
    assertThat(Bench.describe(swapped))
        .singleElement()
        .asString()
        .contains("does not compute (add");
  }

  @Test
  void aNewLessonReachesThoseThatLackedIt() {
    Analysis taught = edited(PATTERNS + "def : Pat<(umin GPR:$a, GPR:$b), (AND $a, $b)>;\n");
    assertThat(taught.runs()).containsEntry("proof", 2);
    assertThat(Bench.describe(taught)).singleElement().asString().contains("does not compute (or");
  }

  @Test
  void aMeansCommentReachesJustItsReaders() {
    String comment = "<\"and\">; // tdlens: means(or i32:$a, i32:$b)";
    Analysis taught = edited(PATTERNS.replace("<\"and\">;", comment));
    assertThat(taught.runs()).containsEntry("proof", 1);
    assertThat(Bench.describe(taught)).singleElement().asString().contains("does not compute (or");
  }
}
