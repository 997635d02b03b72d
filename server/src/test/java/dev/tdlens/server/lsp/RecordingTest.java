package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.tdlens.server.cli.Session;
import dev.tdlens.server.cli.replay.StandInLlc;
import dev.tdlens.server.lsp.panel.SampleRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What an editor shows of a recording. */
@DisabledOnOs(OS.WINDOWS)
class RecordingTest {
  private static final String PATTERNS =
      """
      def SUB : RR<"sub">;
      def lucky : ImmLeaf<i32, [{ return isLucky(Imm); }]>;
      def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
      def : Pat<(sub GPR:$a, lucky), (SUB $a, $a)>;
      def : Pat<(ctpop GPR:$a), (SUB $a, $a)>;
      """;

  @TempDir Path folder = Path.of("");

  private TestEditor open() throws IOException {
    Session session = Session.in(folder).withBackend(PATTERNS);
    new StandInLlc(session)
        .function("once", Map.of(), "t3: i32 = sub t1, t2")
        .function("twice", Map.of(), "t3: i32 = sub t1, t2", "t4: i32 = sub t3, t1")
        .function("lucky", Map.of("lucky", true), "t3: i32 = sub t1, Constant:i32<70000>")
        .record("");
    session.write("tdlens.json", "{\"recording\": \"recording\"}");
    TestEditor editor = new TestEditor(folder.toRealPath());
    editor.initialize(TestEditor.MODERN);
    editor.set("Test.td", PATTERNS);
    return editor;
  }

  private static TextDocumentIdentifier document(TestEditor editor) {
    return new TextDocumentIdentifier(editor.uri("Test.td"));
  }

  private static JsonObject impact(TestEditor editor) {
    return editor.server.impact(new PanelService.About(document(editor))).join();
  }

  @Test
  void aLensCountsSelectionsAndOpensABlockInWhichThePatternWins() throws IOException {
    try (TestEditor editor = open()) {
      assertThat(impact(editor).get("summary").getAsString())
          .isEqualTo("No change in 3 functions.");
      assertThat(editor.documents().codeLens(new CodeLensParams(document(editor))).join())
          .map(lens -> lens.getCommand().getTitle())
          .containsSubsequence(
              "selected 3 times in 1 test", "selected once in 1 test", "selected in no test");

      TextDocumentPositionParams lucky =
          new TextDocumentPositionParams(document(editor), new Position(3, 0));
      SampleRuns.Input input =
          new Gson().fromJson(editor.server.example(lucky).join(), SampleRuns.Input.class);
      JsonObject run =
          editor
              .server
              .select(
                  new PanelService.Select(
                      document(editor),
                      input.dag(),
                      true,
                      input.features(),
                      input.assume(),
                      input.pattern()))
              .join();

      assertThat(input.dag()).startsWith("; tests/a b.ll: lucky\n");
      assertThat(run.getAsJsonObject("headline").get("title").getAsString())
          .isEqualTo("This pattern wins");
    }
  }

  @Test
  void anUnsavedEditShowsItsImpact() throws IOException {
    try (TestEditor editor = open()) {
      editor.set("Test.td", PATTERNS.replace("(SUB $a, $b)", "(SUB $b, $a)"));
      assertThat(impact(editor).getAsJsonArray("changes").toString())
          .contains("\"once\"", "\"twice\"", "(SUB t2, t1)")
          .doesNotContain("\"lucky\"");

      editor.set("Test.td", PATTERNS);
      assertThat(impact(editor).getAsJsonArray("changes")).isEmpty();
    }
  }

  @Test
  void aDamagedRecordingIsNamedAndCostsNoOtherLens() throws IOException {
    try (TestEditor editor = open()) {
      Files.writeString(folder.resolve("recording"), "cut");

      assertThatThrownBy(() -> impact(editor)).hasMessageContaining("was cut or damaged");
      assertThat(editor.documents().codeLens(new CodeLensParams(document(editor))).join())
          .map(lens -> lens.getCommand().getTitle())
          .contains("Run");
    }
  }
}
