package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tdlens.server.cli.Session.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code select}, {@code table} and {@code trace}, on the examples that ship with the project. */
class RunCommandsTest {
  private static final String GLUE = "glue-record-index";
  private static final String INSERT = "two-address-insert-subreg";

  private static Outcome run(String example, String command, String... options) throws IOException {
    return Session.in(Path.of("../examples/runs", example))
        .run(
            Stream.concat(Stream.of(command, "Flint.td", "--builtin-includes"), Stream.of(options))
                .toArray(String[]::new));
  }

  private static Outcome select(String example) throws IOException {
    return run(example, "select", "--dump", "dag.txt");
  }

  private static List<String> column(JsonObject json, String array, String member) {
    return json.getAsJsonArray(array).asList().stream()
        .map(each -> each.getAsJsonObject().get(member).getAsString())
        .toList();
  }

  @Test
  void theCatchAllMakesAMoveOfItsOwnResult() throws IOException {
    Outcome outcome = select("catch-all");

    assertThat(outcome.status()).isEqualTo(ExitStatus.FINDINGS);
    assertThat(outcome.out())
        .containsSubsequence(
            "Morphed in place: t5: i32 = MOVE t5",
            "cycle:",
            "(Flint.td:6)",
            "use-before-def: `%0:word = MOVE %0`");
  }

  @Test
  void aFoldMakesACustomNodeAfterLegalization() throws IOException {
    Outcome outcome = select("combine-after-legalize");

    assertThat(outcome.out())
        .containsSubsequence(
            "== Combine with legal operations",
            "which is Custom, after legalization",
            "(FlintISelLowering.cpp:10)",
            "Constant:i64<9223372036854775807>",
            "The model stops here",
            "unselected:");
    assertThat(outcome.status()).isEqualTo(ExitStatus.FINDINGS);
  }

  @Test
  void theGlueRecordShiftsOperandsAndStrandsTheCarry() throws IOException {
    assertThat(select(GLUE).out())
        .containsSubsequence(
            "ADDC_STORE t6, t11, t2, t10, TargetConstant:i32<0>, t0",
            "shifted-operands: ADDC_STORE should get ($address, $a, $b, 0, zero_reg)",
            "dangling-glue: t12 (ADDE) still takes its glue from t11 (addc)");
  }

  @Test
  void aMorphRemovesItsOrphansButNotALoadInUse() throws IOException {
    Outcome alone = select("orphans-after-morph");
    Outcome shared = run("orphans-after-morph", "select", "--dump", "shared-load.txt");

    assertThat(alone.status()).isEqualTo(ExitStatus.CLEAN);
    assertThat(alone.out())
        .contains("removed: t6 (load), t8 (scalar_to_vector), t7 (load), t9 (scalar_to_vector).");
    assertThat(shared.out())
        .containsSubsequence(
            "t6 (load) is not folded: its value has 2 uses.", "t6: f32,ch = LOAD t2, t0");
  }

  @Test
  void anInsertMovedBelowTheKillStillGetsItsCopy() throws IOException {
    assertThat(select(INSERT).out())
        .containsSubsequence(
            "== Two-address",
            "INSERT_SUBREG moves below STORE",
            "| STORE %3, killed %1",
            "| %4:double = COPY killed %3",
            "| %4.lane1:double = COPY killed %2",
            "No faults.");
  }

  @Test
  void undefinedLanesAndSequencesBecomeSubRegisterCopies() throws IOException {
    assertThat(run(INSERT, "select", "--dag", "(v2f32 (scalar_to_vector f32:$x))").out())
        .containsSubsequence("needs no copy", "| undef %1.lane0:double = COPY killed %x");
    assertThat(run(INSERT, "select", "--dag", "(v2f32 (build_vector f32:$x, f32:$y))").out())
        .containsSubsequence(
            "| undef %0.lane0:double = COPY killed %x", "| %0.lane1:double = COPY killed %y");
  }

  @Test
  void jsonHoldsEveryStageAndDotMarksChainsAndGlue() throws IOException {
    JsonObject json =
        JsonParser.parseString(run(GLUE, "select", "--dump", "dag.txt", "--format", "json").out())
            .getAsJsonObject();

    assertThat(column(json, "instructions", "opcode"))
        .containsExactlyInAnyOrder("ADDC", "ADDE", "ADDC_STORE");
    assertThat(column(json, "stages", "name")).containsExactly("Select", "Emit", "Two-address");
    assertThat(column(json, "faults", "kind")).contains("shifted-operands", "dangling-glue");
    assertThat(run(GLUE, "select", "--dump", "dag.txt", "--format", "dot").out())
        .startsWith("digraph")
        .contains("s0_t12 -> s0_t11 [label=2, headlabel=\":1\", class=glue", "class=chain");
  }

  @Test
  void badOptionsFailWithAMessage() throws IOException {
    assertThat(
            List.of(
                run(GLUE, "select", "--dag", "(add"),
                run(GLUE, "select", "--dump", "dag.txt", "--assume", "x"),
                run(GLUE, "select", "--dump", "."),
                run(GLUE, "table", "--at", "9999"),
                run(GLUE, "trace", "Flint.td")))
        .allSatisfy(
            outcome -> {
              assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
              assertThat(outcome.out()).isEmpty();
              assertThat(outcome.err()).contains("tdlens: ").doesNotContain("Exception");
            });
  }

  @Test
  void tableExplainsAnOffsetAndListsDeadEntries() throws IOException {
    assertThat(run("catch-all", "table", "--at", "11").out())
        .containsSubsequence("At 11: the opcode must be ISD::ADD.", "Flint.td:9");
    assertThat(run("catch-all", "table", "--dead").out())
        .matches("\\d+ \\(add Word:\\$a, Word:\\$b\\) .*MOVE.*\n");
  }

  @Test
  void traceFindsTheWinnerOfTheFirstNodeAndChecksItsInstruction(@TempDir Path folder)
      throws IOException {
    String log =
        """
        ISEL: Starting selection on root node: t9: f32,ch = load<(load (s32) from %ir.p)> t0, t2, undef:i32
        ISEL: Starting pattern match
          Morphed node: t9: f32,ch = LOAD<Mem:(load (s32) from %ir.p)> t2, t0
        ISEL: Match complete!
        """;
    Path fitting = Files.writeString(folder.resolve("a.log"), log);
    Path other = Files.writeString(folder.resolve("b.log"), log.replace("LOAD", "STORE"));

    assertThat(run("orphans-after-morph", "trace", fitting.toString()).out())
        .containsSubsequence("Match complete!", "-> (LOAD ");
    assertThat(run("orphans-after-morph", "trace", other.toString()).out())
        .contains("would build another instruction");
  }

  @Test
  void traceResolvesIndicesAndNoticesAnotherTable(@TempDir Path folder) throws IOException {
    String log =
        """
        ISEL: Starting selection on root node: t5: i64 = add t2, t4
          Match failed at index 0
        ISEL: Starting selection on root node: t6: i32 = add t1, t3
          Continuing at 10
          Morphed node: t6: i32 = ADD t1, t3
        ISEL: Match complete!
        """;
    Outcome fitting =
        run("catch-all", "trace", Files.writeString(folder.resolve("a.log"), log).toString());
    Outcome stray =
        run(
            "catch-all",
            "trace",
            Files.writeString(folder.resolve("b.log"), "Match failed at index 12").toString(),
            "--format",
            "json");

    assertThat(fitting.out())
        .containsSubsequence(
            "index 0",
            "must have type i32",
            "Flint.td:6",
            "Match complete!",
            "(ADD Word:$a, Word:$b) (Flint.td:9)");
    assertThat(stray.status()).isEqualTo(ExitStatus.FINDINGS);
    assertThat(stray.out()).contains("\"warning\"");
  }
}
