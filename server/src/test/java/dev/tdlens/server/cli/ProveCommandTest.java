package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tdlens.compiler.testing.RealLlvm;
import dev.tdlens.compiler.testing.Z3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ProveCommandTest {
  private static final String RIGHT =
      """
      def SUB : RR<"sub">; def XOR : RR<"xor">; def MUL : RR<"mul">; def ODD : RR<"odd">;
      def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
      def : Pat<(xor GPR:$a, GPR:$b), (XOR $a, $b)>;
      def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;
      def : Pat<(sub (xor GPR:$a, GPR:$b), GPR:$c), (SUB (XOR $b, $a), $c)>;
      def : Pat<(add GPR:$a, GPR:$b), (SUB $a, (SUB (XOR $b, $b), $b))>;
      def : Pat<(or GPR:$a, GPR:$b), (ODD (ODD $a, $b), $b)>;
      """;
  private static final String WRONG =
      "def : Pat<(sub (sub GPR:$a, GPR:$b), GPR:$c), (SUB $a, (SUB $b, $c))>;\n";

  /** It is wrong for one value of $a in 2^32, which is near none of its constants. */
  private static final String RARELY_WRONG =
      "def : Pat<(select (i32 (seteq (mul GPR:$a, 1234567), 7654321)), GPR:$b, (xor GPR:$a, GPR:$b)), (XOR $a, $b)>;\n";

  @TempDir Path folder = Path.of("");

  private Session.Outcome prove(String patterns, String... more) throws IOException {
    return Session.in(folder)
        .withBackend(patterns)
        .run(
            Stream.concat(Stream.of("prove", "--builtin-includes", "Demo.td"), Stream.of(more))
                .toArray(String[]::new));
  }

  private static List<JsonObject> patterns(Session.Outcome outcome) {
    return JsonParser.parseString(outcome.out())
        .getAsJsonObject()
        .getAsJsonArray("patterns")
        .asList()
        .stream()
        .map(each -> each.getAsJsonObject())
        .toList();
  }

  private static List<String> verdicts(Session.Outcome outcome) {
    return patterns(outcome).stream().map(each -> each.get("verdict").getAsString()).toList();
  }

  @Test
  void eachPatternGetsAVerdict() throws IOException {
    Session.Outcome outcome = prove(RIGHT + WRONG, "--format", "json");
    assertThat(outcome.status()).isEqualTo(ExitStatus.FINDINGS);
    assertThat(verdicts(outcome))
        .containsExactly(
            "defines", "defines", "defines", "proved", "agrees", "not checked", "refuted");
    JsonObject example = patterns(outcome).get(6).getAsJsonObject("counterexample");
    assertThat(example.get("inputs").toString())
        .isEqualTo("{\"$a\":\"0\",\"$b\":\"0\",\"$c\":\"1\"}");
    assertThat(example.get("expected").getAsString()).isEqualTo("0xffffffff");
    assertThat(example.get("actual").getAsString()).isEqualTo("1");
    assertThat(example.getAsJsonArray("result").get(0).toString())
        .isEqualTo("{\"node\":\"(SUB $b, $c)\",\"value\":\"0xffffffff\"}");
  }

  @Test
  void theTextNamesWhatWouldUnlockMore() throws IOException {
    Session.Outcome outcome = prove(RIGHT);
    assertThat(outcome.status()).isEqualTo(ExitStatus.CLEAN);
    assertThat(outcome.out())
        .contains(
            "Test.td:6: (add $a, $b) -> (SUB $a, (SUB (XOR $b, $b), $b)): agrees on 160 inputs")
        .contains("not checked: the meaning of ODD is not known here")
        .endsWith("would let the most be checked:\n      1 ODD\n");
    String taught =
        RIGHT.replace(
            " def ODD : RR<\"odd\">;",
            "\ndef ODD : RR<\"odd\">; // tdlens: means(or i32:$a, i32:$b)");
    assertThat(prove(taught).out()).contains("0 not checked").doesNotContain("means(EXPR)");
  }

  @Test
  void aSolverProvesTheRestOrFindsTheRareInput() throws IOException {
    String z3 = Z3.require();
    assertThat(verdicts(prove(RIGHT + RARELY_WRONG, "--format", "json"))).doesNotContain("refuted");
    List<String> verdicts =
        verdicts(prove(RIGHT + RARELY_WRONG, "--format", "json", "--solver", z3));
    assertThat(verdicts(prove(RIGHT, "--format", "json", "--solver", z3)).get(4))
        .isEqualTo("proved");
    assertThat(verdicts.get(6)).isEqualTo("refuted");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aTimeOutIsAVerdict() throws IOException {
    Path slow =
        Session.in(folder)
            .write("slow solver", "#!/bin/sh\ngrep -q assert \"$1\" && exec sleep 60\necho sat\n");
    assertThat(slow.toFile().setExecutable(true)).isTrue();
    Session.Outcome outcome = prove(RIGHT, "--solver", slow.toString(), "--timeout", "1");
    assertThat(outcome.status()).isEqualTo(ExitStatus.CLEAN);
    assertThat(outcome.out())
        .contains("agrees on 160 inputs; the solver ran out of time or gave up");
  }

  @Test
  void aSolverThatIsMissingIsAFailure() throws IOException {
    Session.Outcome outcome = prove(RIGHT, "--solver", folder.resolve("none").toString());
    assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(outcome.err()).contains("the solver cannot be run");
  }

  @Test
  void loongArchRotatesAWordForTheLowHalfOfALongRotation() throws IOException {
    String root = RealLlvm.require().target("LoongArch").root().toString();
    List<String> findings =
        Session.in(folder)
            .run("lint", root, "--format", "json")
            .findings("code", "severity", "message");
    assertThat(findings)
        .filteredOn(finding -> finding.startsWith("wrong-result"))
        .singleElement()
        .asString()
        .startsWith("wrong-result warning")
        .contains("(ROTRI_W $rj, $imm) does not compute (sext_inreg (rotr $rj, $imm), i32)");
  }
}
