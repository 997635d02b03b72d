package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How findings are grouped, ordered and worded, whichever rule makes them. */
class CausesTest {
  private static final String WINNER = "def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;\n";
  private static final String LOSER = "def : Pat<(sub GPR:$a, GPR:$b), (ADD $b, $a)>;\n";

  private Session session = new Session(Path.of(""));

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
  }

  private List<String> findings(String text, String... members) throws IOException {
    return session.withBackend(text).lint("Demo.td", "--format", "json").findings(members);
  }

  @Test
  void oneWinnerIsOneFindingThatListsItsVictims() throws IOException {
    String victims =
        """
        def ONE : RR<"one"> { let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$b))]; }
        def TWO : RR<"two"> { let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$b))]; }
        """;
    assertThat(findings(WINNER + victims, "line", "message"))
        .singleElement()
        .asString()
        .startsWith("2 ")
        .endsWith("This affects 2 records: 'ONE', 'TWO'.");
  }

  @Test
  void twoWinnersOverOneLineOfAMulticlassStayTwo() throws IOException {
    String text =
        """
        def : Pat<(udiv GPR:$a, GPR:$b), (ADD $a, $b)>;
        multiclass Late<SDNode op> { def : Pat<(op GPR:$a, GPR:$b), (ADD $b, $a)>; }
        defm : Late<sub>;
        defm : Late<udiv>;
        """;
    assertThat(findings(WINNER + text, "line", "code"))
        .containsExactly("3 shadowed-pattern", "3 shadowed-pattern");
  }

  @Test
  void twoFaultsOfOneInstructionStayTwo() throws IOException {
    String text =
        """
        let Defs = [CC], Size = 8 in def ADDS : RR<"adds">;
        def SUM : RR<"">, PseudoInstExpansion<(ADDS GPR:$d, GPR:$a, GPR:$b)>;
        """;
    assertThat(findings(text, "code")).filteredOn("expansion-mismatch"::equals).hasSize(2);
  }

  @Test
  void textPutsTheWorstHarmFirst() throws IOException {
    String repeated = "def : Pat<(abs GPR:$a), (INC $a, 1)>;\n";
    String wrong = "def : Pat<(ctpop GPR:$a), (ADD $a, 1)>;\n";
    session.withBackend(repeated + repeated + WINNER + LOSER + wrong);
    assertThat(session.lint("Demo.td").out())
        .containsSubsequence(
            "[operand-kind-mismatch]", "[shadowed-pattern]", "[duplicate-pattern]");
  }

  @Test
  void withGlobalISelADeadPatternIsDeadOnlyInSelectionDag() throws IOException {
    session.write(
        "CMakeLists.txt",
        """
        set(LLVM_TARGET_DEFINITIONS Demo.td)
        tablegen(LLVM DemoGenDAGISel.inc -gen-dag-isel)
        tablegen(LLVM DemoGenGlobalISel.inc -gen-global-isel)
        """);
    String text =
        """
        def Low : RegisterClass<"Demo", [i32], 32, (add F0)>;
        def : RegisterBank<"Integers", [GPR]>;
        def : RegisterBank<"Others", [Low]>;
        def SUBLOW : Inst<(outs Low:$d), (ins Low:$a, Low:$b), "sub $d, $a, $b">;
        def : Pat<(sub Low:$a, Low:$b), (SUBLOW $a, $b)>;
        """;
    assertThat(session.withBackend(WINNER + text).lint("Demo.td", "--format", "json").findings())
        .filteredOn(each -> each.get("code").getAsString().equals("shadowed-pattern"))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.get("severity").getAsString()).isEqualTo("info");
              assertThat(finding.get("message").getAsString()).contains("by SelectionDAG");
              assertThat(finding.getAsJsonArray("fixes")).isEmpty();
            });
  }

  @Test
  void withoutSelectionDagNothingIsSaidOfItsTable() throws IOException {
    session.write(
        "CMakeLists.txt",
        """
        set(LLVM_TARGET_DEFINITIONS Demo.td)
        tablegen(LLVM DemoGenGlobalISel.inc -gen-global-isel)
        """);
    assertThat(findings(WINNER + LOSER, "code")).doesNotContain("shadowed-pattern");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (sub GPR:$a, GPR:$b) | (sub CCR:$a, GPR:$b) | register classes are not tested ('GPR' against 'CCR')
          (sub GPR:$a, GPR:$b) | (minus GPR:$a, GPR:$b) | 'sub' and 'minus' are both ISD::SUB
          (sub GPR:$a, (ctpop GPR:$b)) | (sub GPR:$a, (ones GPR:$b)) | are both ISD::CTPOP
          """)
  void aTieSaysWhyTwoPatternsAreTheSame(String first, String second, String reason)
      throws IOException {
    String text =
        """
        def minus : SDNode<"ISD::SUB", SDTIntBinOp>;
        def ones : SDNode<"ISD::CTPOP", SDTIntUnaryOp>;
        def : Pat<(i32 %s), (ADD $a, $b)>;
        def : Pat<(i32 %s), (ADD $b, $a)>;
        """;
    assertThat(findings(text.formatted(first, second), "message"))
        .anySatisfy(message -> assertThat(message).contains(reason));
  }

  @Test
  void anErrorInAnAnonymousDefmNamesNoNumber() throws IOException {
    String text =
        """
        multiclass Forms { def rr : RR<"x"> { let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$q))]; } }
        defm : Forms;
        """;
    assertThat(findings(text, "message")).singleElement().asString().startsWith("'RR<...>' has no");
  }

  @Test
  void recordsWithoutANameGoByTheirClass() throws IOException {
    String text =
        """
        multiclass Forms { def rr : RR<"x"> { let Pattern = [(set GPR:$d, (sub GPR:$a, GPR:$b))]; } }
        let isCommutable = true in defm : Forms;
        let isCommutable = true in
        def : RR<"y"> { let Pattern = [(set GPR:$d, (udiv GPR:$a, GPR:$b))]; }
        """;
    assertThat(findings(text, "message"))
        .hasSize(2)
        .allSatisfy(message -> assertThat(message).startsWith("'RR<...>' computes"));
  }
}
