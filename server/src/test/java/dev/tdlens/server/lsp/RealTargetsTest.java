package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.tdlens.server.lsp.panel.SampleRuns;
import dev.tdlens.server.workspace.Flags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sends an editor's requests on real targets, among them those of Run above every pattern. */
@EnabledIfEnvironmentVariable(named = "TDLENS_TEST_LLVM", matches = ".+")
class RealTargetsTest {
  private static final Gson GSON = new Gson();

  @ParameterizedTest
  @ValueSource(strings = {"AVR", "Sparc", "XCore"})
  void eachLivePatternWinsOrItsHeadlineSaysWhyNot(String target) throws IOException {
    Path folder = Path.of(System.getenv("TDLENS_TEST_LLVM"), "lib/Target", target).toRealPath();
    List<String> kinds = new ArrayList<>();
    try (TestEditor editor = new TestEditor(folder, Flags.NONE);
        Stream<Path> files = Files.list(folder)) {
      editor.initialize(TestEditor.MODERN);
      for (Path file : files.filter(path -> path.toString().endsWith(".td")).sorted().toList()) {
        String name = folder.relativize(file).toString();
        editor.set(name, Files.readString(file));
        TextDocumentIdentifier document = new TextDocumentIdentifier(editor.uri(name));
        for (CodeLens lens : editor.documents().codeLens(new CodeLensParams(document)).join()) {
          if (lens.getCommand().getTitle().equals("Run")) {
            run(editor, document, lens.getRange().getStart()).ifPresent(kinds::add);
          }
        }
      }
    }

    assertThat(kinds).hasSizeGreaterThan(100);
    assertThat(100.0 * Collections.frequency(kinds, "wins") / kinds.size())
        .isGreaterThanOrEqualTo(95);
  }

  /** The kind of the run's headline, which must be the hover's too; none for a dead pattern. */
  private static Optional<String> run(
      TestEditor editor, TextDocumentIdentifier document, Position at) {
    Hover hover = editor.documents().hover(new HoverParams(document, at)).join();
    String shown = hover.getContents().getRight().getValue().replace("\\", "");
    if (shown.contains("No sample run:")) {
      return Optional.of("none").filter(kind -> !shown.contains("no subtarget"));
    }
    SampleRuns.Input input =
        GSON.fromJson(
            editor.server.sample(new TextDocumentPositionParams(document, at)).join(),
            SampleRuns.Input.class);
    PanelService.Select request =
        new PanelService.Select(
            document, input.dag(), false, input.features(), input.assume(), input.pattern());
    JsonObject headline = editor.server.select(request).join().getAsJsonObject("headline");
    String kind = headline.get("kind").getAsString();

    assertThat(shown).startsWith("**" + headline.get("title").getAsString()).contains(input.dag());
    assertThat(kind.equals("wins") || !headline.get("reason").getAsString().isEmpty()).isTrue();
    return Optional.of(kind).filter(any -> !shown.matches("(?s).*\\*\\*(Never|(\\d+) of \\2 ).*"));
  }

  @Test
  void completionLeavesOutTheIntrinsicsOfOtherTargets() throws IOException {
    Path folder = Path.of(System.getenv("TDLENS_TEST_LLVM"), "lib/Target/XCore").toRealPath();
    String name = "XCoreInstrInfo.td";
    String text = Files.readString(folder.resolve(name)) + "\ndef : Pat<(int_x";
    try (TestEditor editor = new TestEditor(folder, Flags.NONE)) {
      editor.initialize(TestEditor.MODERN);
      editor.set(name, text);
      editor.diagnostics(name, any -> true);
      Position end = new Position((int) text.lines().count() - 1, "def : Pat<(int_x".length());
      CompletionParams at = new CompletionParams(new TextDocumentIdentifier(editor.uri(name)), end);

      assertThat(editor.documents().completion(at).join().getRight().getItems())
          .map(CompletionItem::getLabel)
          .contains("int_xcore_bitrev", "int_xray_customevent")
          .noneMatch(label -> label.startsWith("int_x86"));
    }
  }
}
