package dev.tdlens.server.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.run.input.Triple;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code select} and {@code trace} on a log, and the options that ask about one pattern or
 * subtarget.
 */
class LoggedRunTest {
  private static final String PATTERNS =
      """
      def SUB : RR<"sub">;
      def MUL : RR<"mul">;
      def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a">;
      def lucky : ImmLeaf<i32, [{ return isLucky(Imm); }]>;
      def Plain : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
      def Lucky : Pat<(sub GPR:$a, lucky), (NEG $a)>;
      def Count : Pat<(ctpop GPR:$a), (NEG $a)>;
      def Fused : Pat<(sub GPR:$a, (ctpop GPR:$b)), (SUB $a, (NEG $b))>;
      def Times : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>, Requires<[HasMul]>;
      def Small : Pat<(mul GPR:$a, uimm4:$k), (ADDI $a, $k)>;
      def : Processor<"big", NoItineraries, [FeatureMul]>;
      """;

  private Session session = new Session(Path.of(""));

  @BeforeEach
  void writeLog(@TempDir Path folder) throws IOException {
    session = Session.in(folder).withBackend(PATTERNS);
    session.write(
        "log",
        new StandInLlc(session)
            .function("lucky", Map.of("lucky", true), "t3: i32 = sub t1, Constant:i32<70000>")
            .function("fused", Map.of(), "t3: i32 = ctpop t2", "t4: i32 = sub t1, t3")
            .function("byHand", Map.of(), "t3: i32 = ctpop t2", "t4: i32 = udiv t1, t3")
            .log());
  }

  private Session.Outcome run(String command, String... more) {
    return session.run(
        Stream.concat(Stream.of(command, "--builtin-includes", "Demo.td"), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void theLogDecidesAnOpaqueCheck() {
    assertThat(run("select", "--dump", "log").out())
        .contains(
            "This is %bb.0 of 'lucky'", "for --function, are fused, byHand", "Result: Selects NEG")
        .doesNotContain("Assumptions");
  }

  @Test
  void aNodeThatNeverReachedTheTableWasSelectedByCpp() {
    Session.Outcome outcome = run("select", "--dump", "log", "--function", "byHand");

    assertThat(outcome.out())
        .containsSubsequence("t4: i32 = udiv", "Selected by the backend's C++");
    assertThat(outcome.status()).isZero();
    assertThat(run("trace", "log", "--function", "byHand").out())
        .startsWith("== byHand, %bb.0")
        .containsOnlyOnce("selected by the backend's C++")
        .doesNotContain("= sub");
  }

  @Test
  void aLogOfAnotherTableIsRunOnTodays() throws IOException {
    session.write(
        "Test.td",
        PATTERNS.replace("def Lucky", "// def Lucky").replace("def Fused", "// def Fused"));

    assertThat(run("select", "--dump", "log", "--function", "fused").out())
        .contains("come from another table", "Result: NEG, SUB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lucky | Lucky     | This pattern wins
          lucky | Test.td:5 | That is tried first
          fused | Count     | That selects t4 first, and takes t3 with it
          fused | Lucky     | the opcode must be ISD::Constant
          fused | MUL       | It is for another operation
          """)
  void whyNotTellsHowAPatternFares(String function, String pattern, String answer) {
    assertThat(run("select", "--dump", "log", "--function", function, "--why-not", pattern).out())
        .contains(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --function | fusd        | It has lucky, fused, byHand
          --block    | 7           | no block '7'
          --why-not  | Test.td:400 | no pattern at Test.td:400
          --why-not  | NEGG        | 'NEG'
          --cpu      | bug         | 'big'
          --triple   | toy-none    | none of LLVM's own architectures
          """)
  void aChoiceThatDoesNotExistIsRefused(String option, String value, String message) {
    Session.Outcome outcome = run("select", "--dump", "log", option, value);

    assertThat(outcome.err()).contains(message);
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void theCauseComesFromAPatternThatTheFeaturesAllow() {
    String dag = "(i32 (mul i32:$a, i32:$b))";

    assertThat(run("select", "--dag", dag).out())
        .containsSubsequence(
            "features allow, (mul GPR:$a, uimm4:$k)", "With other features, (mul GPR:$a, GPR:$b)");
    assertThat(run("select", "--dag", dag, "--cpu", "big").out()).contains("Result: MUL");
  }

  @Test
  void aTripleGivesThePointerAndTheFeaturesThatTheDescriptionHas() {
    List<String> known = List.of("64bit", "thumb-mode", "armv7-a", "armv7-m", "64bit-mode");

    assertThat(Triple.of("riscv64-unknown-elf", known)).isEqualTo(new Triple(64, List.of("64bit")));
    assertThat(Triple.of("thumbv7m-none-eabi", known))
        .isEqualTo(new Triple(32, List.of("thumb-mode", "armv7-m")));
    assertThat(Triple.of("armv7-linux", known)).isEqualTo(new Triple(32, List.of("armv7-a")));
    assertThat(Triple.of("x86_64-linux-gnux32", known))
        .isEqualTo(new Triple(32, List.of("64bit-mode")));
    assertThat(run("select", "--dag", "(i32 (load iPTR:$p))", "--triple", "riscv64").out())
        .contains("i64 = CopyFromReg");
  }
}
