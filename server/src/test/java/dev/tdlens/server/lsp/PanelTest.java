package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tdlens.server.lsp.panel.TableRows;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.RootStatus;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PanelTest extends EditorFixture {
  private static final String PATTERN =
      "«def p» : Pat<(‸rotl GPR:$x, GPR:$y), (TWO $x, $y)>, Requires<[HasDSP]>;";

  @BeforeEach
  void typePattern() {
    editor.type(INSTRUCTIONS + PATTERN);
  }

  private TextDocumentPositionParams here() {
    return new TextDocumentPositionParams(editor.document(), editor.cursor());
  }

  @Test
  void statusNamesTheRoot() {
    PanelService.DocumentStatus status =
        editor.server.status(new PanelService.About(editor.document())).join();

    assertThat(status.status().root()).isEqualTo(editor.uri("Demo.td"));
    assertThat(status.status().builtinIncludes()).isTrue();
    assertThat(status.roots()).containsExactly(editor.uri("Demo.td"));
    assertThat(
            editor
                .client
                .await(RootStatus.class, told -> told.state().equals("ready"))
                .generation())
        .isPositive();
  }

  @Test
  void rowsLinkToSourceAndBack() {
    TableRows.Line last = editor.server.rowsAtPosition(here()).join().get(0);
    TableRows.Page page =
        editor.server.tableRows(new PanelService.Page(editor.document(), last.index(), 1)).join();

    assertThat(last.location())
        .isEqualTo(
            new org.eclipse.lsp4j.Location(
                editor.uri(TestEditor.FILE), editor.typed().ranges().get(0)));
    assertThat(last.entry()).extracting(TableRows.Entry::record).isEqualTo("p");
    assertThat(page.rows()).containsExactly(last);
    assertThat(
            editor
                .server
                .rowAtOffset(new PanelService.Offset(editor.document(), last.offset() + 1))
                .join())
        .isEqualTo(last);
    assertThat(
            editor
                .server
                .rowAtOffset(new PanelService.Offset(editor.document(), page.bytes()))
                .join())
        .isNull();
  }

  @Test
  void tableFollowsEdits() {
    PanelService.Page none = new PanelService.Page(editor.document(), -5, 0);
    TableRows.Page before = editor.server.tableRows(none).join();
    editor.set(TestEditor.FILE, INSTRUCTIONS);
    TableRows.Page after = editor.server.tableRows(none).join();

    assertThat(after.entries()).isEqualTo(before.entries() - 1);
    assertThat(after.generation()).isGreaterThan(before.generation());
  }

  @Test
  void sampleOfAPatternSelectsIt() {
    JsonObject sample = editor.server.sample(here()).join();
    List<String> features =
        sample.getAsJsonArray("features").asList().stream().map(JsonElement::getAsString).toList();
    JsonObject run =
        editor
            .server
            .select(
                new PanelService.Select(
                    editor.document(), sample.get("dag").getAsString(), false, features, null))
            .join();

    assertThat(features)
        .contains("dsp")
        .isSubsetOf(editor.server.features(new PanelService.About(editor.document())).join());
    assertThat(run.get("instructions").toString()).contains("\"TWO\"");
    assertThat(run.get("stages").toString()).contains(editor.uri(TestEditor.FILE));
  }

  @Test
  void unreadableDagIsRefused() {
    assertThatThrownBy(
            () ->
                editor
                    .server
                    .select(
                        new PanelService.Select(
                            editor.document(), "(rotk i32:$a)", false, null, null))
                    .join())
        .hasMessageContaining("rotk");
  }

  @Test
  void logIsResolvedToItsPattern() {
    int offset = editor.server.rowsAtPosition(here()).join().get(0).offset();
    JsonObject log =
        editor
            .server
            .trace(
                new PanelService.Trace(
                    editor.document(), "  Match failed at index " + offset + "\n"))
            .join();

    assertThat(log.get("events").toString())
        .contains("OPC_MorphNodeTo", editor.uri(TestEditor.FILE));
  }

  @Test
  void lensesOpenThePanels() {
    assertThat(editor.documents().codeLens(new CodeLensParams(editor.document())).join())
        .extracting(lens -> lens.getCommand().getCommand())
        .containsExactly("tdlens.runPatternInPanel", "tdlens.showRowsInPanel");
  }

  @Test
  void rowsCanBeShownAsADocument() throws IOException {
    editor
        .server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(Commands.SHOW_ROWS, List.of(here())))
        .join();
    String shown = editor.client.await(ShowDocumentParams.class, any -> true).getUri();

    assertThat(Files.readString(Path.of(URI.create(shown))))
        .contains("OPC_CheckPatternPredicate", "// Src: (rotl");
  }
}
