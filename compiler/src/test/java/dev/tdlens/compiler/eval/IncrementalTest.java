package dev.tdlens.compiler.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.testing.CancelDuring;
import dev.tdlens.compiler.testing.Findings;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How little an edit runs again, by counting statements. */
class IncrementalTest {
  private static final String PROGRAM =
      """
      class Inst<int n> { int N = n; int Size = 2; }
      class Pat<Inst i> { Inst Result = i; }
      // early
      def ADD : Inst<1>;
      let Size = 4 in {
        def SUB : Inst<2>;
        def MUL : Inst<3>;
      }
      multiclass Pats<Inst i> { def : Pat<i>; def : Pat<i>; }
      defset list<Pat> Adds = {
        defm : Pats<ADD>;
      }
      defm : Pats<SUB>;
      def : Pat<MUL>;
      def Summary { int Count = !size(Adds); }
      def Probe { bit HasDiv = !exists<Inst>("DIV"); }
      def Census { list<Inst> All = !instances<Inst>(); }
      """;

  private final Sandbox sandbox = new Sandbox();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          // early  | // a longer comment moves all that follows | 0
          // early  | def : Pat<?>;                              | 1
          Pat<MUL>  | Pat<ADD>                                   | 1
          Inst<3>   | Inst<30>                                   | 3
          Size = 4  | Size = 8                                   | 6
          // early  | def DIV : Inst<4>;                         | 3
          Pats<ADD> | Pats<MUL>                                  | 4
          """)
  void runsOnlyWhatAnEditReaches(String old, String replacement, int statements) {
    sandbox.evaluate(PROGRAM);
    String edited = PROGRAM.replace(old, replacement);

    Analysis analysis = sandbox.evaluate(edited);

    assertThat(analysis.evaluation().statementsRun()).isEqualTo(statements);
    assertThat(Sandbox.printed(analysis))
        .isEqualTo(Sandbox.printed(new Sandbox().evaluate(edited)));
  }

  private static final String LARGE =
      """
      class Pat;
      multiclass Many<int n> { foreach i = !range(1, !add(n, 1)) in def "W" # NAME # _ # i; }
      foreach i = 1...10 in def : Pat;
      // early
      defm : Many<1000>;
      defm : Many<1>;
      """;

  @Test
  void aVeryLargeStatementKeepsTheNumberInItsNames() {
    sandbox.evaluate(LARGE);

    Analysis after = sandbox.evaluate(LARGE.replace("// early", "def : Pat;"));

    assertThat(after.evaluation().statementsRun()).isEqualTo(2);
    assertThat(after.records().find("Wanonymous_10_1000")).isNotNull();
    assertThat(after.records().find("Wanonymous_12_1")).isNotNull();
  }

  /** The kept number would be taken, would fall out of order, or would have too few digits. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "defm : Many<1>;",
        "def : Pat; defm : Many<1>;",
        "foreach i = 1...90 in def : Pat;"
      })
  void itRunsAgainWhereTheOldNumberWouldChangeMoreThanNames(String inserted) {
    sandbox.evaluate(LARGE);
    String edited = LARGE.replace("// early", inserted);

    Analysis after = sandbox.evaluate(edited);

    assertThat(after.diagnostics()).isEmpty();
    assertThat(Sandbox.printed(after)).isEqualTo(Sandbox.printed(new Sandbox().evaluate(edited)));
  }

  @Test
  void renumbersAnonymousDefsWithoutMakingThemAgain() {
    Analysis before = sandbox.evaluate(PROGRAM);
    Def pattern = Sandbox.def(before, "anonymous_0");

    Analysis after = sandbox.evaluate(PROGRAM.replace("// early", "def : Pat<?>;"));

    assertThat(after.records().nameOf(pattern)).isEqualTo("anonymous_1");
    assertThat(before.records().nameOf(pattern)).isEqualTo("anonymous_0");
  }

  @Test
  void runsAStatementAgainWhenAGeneratedNameThatItSawChanges() {
    String program = "class Named { string Own = NAME; }\n// early\ndef : Named;\n";
    sandbox.evaluate(program);

    Analysis after = sandbox.evaluate(program.replace("// early", "def;"));

    assertThat(after.evaluation().statementsRun()).isEqualTo(2);
    assertThat(Sandbox.def(after, "anonymous_1").string("Own")).isEqualTo("anonymous_1");
  }

  @Test
  void movesACachedErrorWithItsStatement() {
    sandbox.evaluate("def a : Nope;");

    Analysis after = sandbox.evaluate("\n\ndef a : Nope;");

    assertThat(after.evaluation().statementsRun()).isZero();
    assertThat(Findings.full(after)).singleElement().asString().contains(":3:9+4 unknown-name");
  }

  @Test
  void keepsWhatACancelledRunFinished() {
    int all = new Sandbox().evaluate(PROGRAM).evaluation().statementsRun();

    assertThatThrownBy(
            () ->
                sandbox.evaluate(
                    PROGRAM, LlvmRelease.NEWEST, new CancelDuring("Evaluating records", 8)))
        .isInstanceOf(CancellationException.class);
    Analysis analysis = sandbox.evaluate(PROGRAM);

    assertThat(analysis.evaluation().statementsRun()).isBetween(1, all - 1);
    assertThat(Sandbox.printed(analysis))
        .isEqualTo(Sandbox.printed(new Sandbox().evaluate(PROGRAM)));
  }
}
