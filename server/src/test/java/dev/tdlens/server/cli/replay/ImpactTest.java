package dev.tdlens.server.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.isel.replay.Replayer;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.cli.Session;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import dev.tdlens.server.workspace.recording.RecordingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a replay says of an edit. */
@DisabledOnOs(OS.WINDOWS)
class ImpactTest {
  private static final String BASE =
      """
      def SUB : RR<"sub">;
      def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a">;
      def lucky : ImmLeaf<i32, [{ return isLucky(Imm); }]>;
      def Fast : Predicate<"Subtarget->wantsSpeed()">;
      def : Pat<(ctpop GPR:$a), (NEG $a)>;
      def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
      """;
  private static final String FUSED =
      "def : Pat<(sub GPR:$a, (ctpop GPR:$b)), (SUB $a, (NEG $b))>;\n";
  private static final String LUCKY = "def : Pat<(sub GPR:$a, lucky), (NEG $a)>;\n";
  private static final String SWAPPED =
      "let AddedComplexity = 1 in def : Pat<(sub GPR:$a, GPR:$b), (SUB $b, $a)>";

  private Session session = new Session(Path.of(""));

  @BeforeEach
  void record(@TempDir Path folder) throws IOException {
    session = Session.in(folder).withBackend(BASE + FUSED + LUCKY);
    Session.Outcome outcome =
        new StandInLlc(session)
            .function("plain", Map.of(), "t3: i32 = sub t1, t2")
            .function("fused", Map.of(), "t3: i32 = ctpop t2", "t4: i32 = sub t1, t3")
            .function("lucky", Map.of("lucky", true), "t3: i32 = sub t1, Constant:i32<70000>")
            .function("byHand", Map.of(), "t3: i32 = udiv t1, t2")
            .record("-mattr=+mul");
    assertThat(outcome.err()).contains("recorded 4 functions", "agrees on 3 (100.0%)");
  }

  private Session.Outcome run(String command, String patterns, String... more) throws IOException {
    session.write("Test.td", patterns);
    return session.run(
        Stream.concat(
                Stream.of(command, "--builtin-includes", "Demo.td", "--recording", "recording"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private List<String> changes(String patterns) throws IOException {
    Session.Outcome outcome = run("impact", patterns, "--format", "json");
    JsonObject json = JsonParser.parseString(outcome.out()).getAsJsonObject();
    assertThat(json.get("functions").getAsInt()).isEqualTo(4);
    List<JsonElement> changes = json.getAsJsonArray("changes").asList();
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(changes.isEmpty() ? 0 : 1);
    return changes.stream()
        .map(JsonElement::getAsJsonObject)
        .map(each -> each.get("function").getAsString() + " " + each.get("verdict").getAsString())
        .toList();
  }

  @Test
  void movedAndRenamedPatternsAreNoChange() throws IOException {
    assertThat(changes("def;\n" + BASE + LUCKY.replace("$a", "$x") + FUSED)).isEmpty();
  }

  @Test
  void anotherWinnerWithTheSameInstructionsIsNoChange() throws IOException {
    assertThat(changes(BASE + LUCKY)).isEmpty();
    assertThat(changes(BASE + FUSED + LUCKY + SWAPPED.replace("$b, $a", "$a, $b") + ";")).isEmpty();
  }

  @Test
  void showsTheOldAndTheNewInstructionsWithTheirPatterns() throws IOException {
    assertThat(run("impact", BASE + FUSED + LUCKY + SWAPPED + ";").out())
        .isEqualTo(
            """
            tests/a b.ll: plain changes
              with -mattr=+mul
              %bb.0 t3: i32 = sub t1, t2
                was (SUB t1, t2)  by Test.td:6 as recorded
                now (SUB t2, t1)  by Test.td:9

            Changed: 1 of 4 functions, 1 of them for certain.
            """);
  }

  @Test
  void anObservedCheckServesEveryPatternThatMakesIt() throws IOException {
    assertThat(changes(BASE + FUSED + LUCKY.replace("(NEG $a)", "(SUB $a, $a)")))
        .containsExactly("lucky changes");
  }

  @Test
  void anEditedCheckIsAnAssumption() throws IOException {
    String edited = BASE.replace("isLucky", "isBlessed") + FUSED + LUCKY;
    assertThat(changes(edited)).containsExactly("lucky may not be selectable");
    assertThat(run("impact", edited).out())
        .contains("assuming that lucky rejects Constant:i32<70000>");
  }

  @Test
  void featuresComeFromTheCommandLineAndUnreadConditionsAreAssumed() throws IOException {
    String all = BASE + FUSED + LUCKY + SWAPPED;
    assertThat(changes(all + ", Requires<[HasMul]>;")).containsExactly("plain changes");
    assertThat(changes(all + ", Requires<[Fast]>;")).containsExactly("plain may change");
    assertThat(run("impact", all + ", Requires<[Fast]>;").out()).contains("wantsSpeed()) holds");
  }

  @Test
  void aNodeThatNothingSelectsComesFirst() throws IOException {
    String edited =
        BASE.replace("def : Pat<(ctpop GPR:$a), (NEG $a)>;", "") + LUCKY + SWAPPED + ";";
    assertThat(changes(edited)).containsExactly("fused cannot be selected", "plain changes");
    assertThat(run("impact", edited).out()).contains("no pattern selects t3: i32 = ctpop t2");
  }

  @Test
  void coverageCountsWhatIsSelectedNow() throws IOException {
    assertThat(run("coverage", BASE + FUSED + LUCKY).out())
        .contains(
            "Test.td:5: never selected",
            "Test.td:7: selected once in 1 test",
            "3 of      4 patterns");
    assertThat(run("coverage", BASE + LUCKY, "--format", "lcov").out())
        .contains("SF:Test.td\nDA:5,1\nDA:6,2\nDA:7,1\nLF:3\nLH:3\nend_of_record\n");
  }

  @Test
  void anEditReplaysOnlyTheBlocksThatItReaches() throws IOException {
    Workspace workspace =
        new Workspace(new Sources(), new Flags(List.of(), Set.of(), null, null, true));
    Compiler compiler = new Compiler(workspace.sources());
    Replayer replayer = new Replayer(RecordingFile.read(session.folder().resolve("recording")));
    List<Integer> replayed = new ArrayList<>();
    List<Integer> built = new ArrayList<>();
    for (String more : List.of("", "def : Pat<(abs GPR:$a), (NEG $a)>;", SWAPPED + ";")) {
      workspace.sources().open(session.folder().resolve("Test.td"), BASE + FUSED + LUCKY + more);
      Analysis analysis =
          compiler.compile(
              workspace.rootOf(session.folder().resolve("Demo.td")).options(), Monitor.NONE);
      Impact impact =
          replayer.replay(
              analysis.patterns().orElseThrow(), analysis.cpp().orElseThrow(), Monitor.NONE);
      assertThat(impact.changes()).hasSize(more.contains("sub") ? 1 : 0);
      replayed.add(replayer.replayedBlocks());
      built.add(replayer.builtTables());
    }
    assertThat(replayed).containsExactly(3, 0, 3);
    assertThat(built).containsExactly(1, 0, 1);
  }

  @Test
  void aCutOrDamagedRecordingIsRefused() throws IOException {
    Path file = session.folder().resolve("recording");
    byte[] whole = Files.readAllBytes(file);
    byte[] flipped = whole.clone();
    flipped[whole.length - 6] ^= 1;
    for (byte[] bytes :
        List.of(
            Arrays.copyOf(whole, whole.length / 2),
            Arrays.copyOf(whole, whole.length - 1),
            flipped,
            new byte[0])) {
      Files.write(file, bytes);
      Session.Outcome outcome = run("impact", BASE);
      assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
      assertThat(outcome.err()).contains("is not a recording, or was cut or damaged");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          echo "llc: Unknown command line argument '-debug-only=isel'." >&2; exit 1 | has no debug output
          echo "  Match failed at index 99999999" >&2                              | built from other sources
          echo "llc: error: no such target" >&2; exit 1                            | a b.ll:1: llc failed: llc: error: no such target
          """)
  void anUnfitLlcIsNamedAndTheOldRecordingStays(String script, String message) throws IOException {
    byte[] old = Files.readAllBytes(session.folder().resolve("recording"));
    Session.Outcome outcome = StandInLlc.recordWith(session, script);
    assertThat(outcome.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(outcome.err()).contains(message);
    assertThat(session.folder().resolve("recording")).hasBinaryContent(old);
  }

  @Test
  void anotherKindOfFileIsNotReplaced() throws IOException {
    session.write("recording", "; a test");
    assertThat(StandInLlc.recordWith(session, "").err()).contains("is not a recording");
    assertThat(session.read("recording")).isEqualTo("; a test");
  }
}
