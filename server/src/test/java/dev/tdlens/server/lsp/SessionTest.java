package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.server.cli.Session;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.RootStatus;
import dev.tdlens.server.workspace.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Documents, roots and diagnostics over time. */
class SessionTest {
  private static final String FILE = TestEditor.FILE;

  private Path folder;
  private TestEditor editor;

  @BeforeEach
  void start(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("a folder"));
    editor = TestEditor.onDemoBackend(folder, TestEditor.MODERN);
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }

  private static Predicate<List<Diagnostic>> only(String code) {
    return found -> found.size() == 1 && found.get(0).getCode().getLeft().equals(code);
  }

  @Test
  void aFileThatNothingIncludesGetsOneFindingUntilItIsIncluded(@TempDir Path top)
      throws IOException {
    try (TestEditor own = TestEditor.onDemoBackend(top, TestEditor.PLAIN)) {
      String pattern = "def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;\ndef SUB : RR<\"sub\">;";
      own.write("Extension.td", pattern);
      own.set("Extension.td", pattern);
      assertThat(own.diagnostics("Extension.td", any -> true))
          .extracting(found -> found.getCode().getLeft())
          .containsExactly("file-not-included");

      own.set(TestEditor.FILE, "include \"Extension.td\"");
      assertThat(own.diagnostics("Extension.td", List::isEmpty)).isEmpty();
    }
  }

  @Test
  void unsavedIncludedFileIsAnalysedInItsRoot() {
    List<Diagnostic> found =
        editor.type(
            EditorFixture.INSTRUCTIONS
                + "def : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;\ndef : Pat<(rotl GPR:$x, GPR:$y), (TWO $y, $x)>;");

    assertThat(found).extracting(one -> one.getCode().getLeft()).containsOnly("shadowed-pattern");
    assertThat(found.get(0).getRange().getStart().getLine()).isEqualTo(6);
    assertThat(found.get(0).getTags()).containsExactly(DiagnosticTag.Unnecessary);
    assertThat(found.get(0).getRelatedInformation()).isNotEmpty();
  }

  @Test
  void incrementalChangesCountUtf16Units() {
    List<Diagnostic> found = editor.type("def a;\r\n/* \uD83D\uDE00 */ def b : «Missing»;");
    assertThat(found).extracting(Diagnostic::getRange).isEqualTo(editor.typed().ranges());

    editor.replace(FILE, found.get(0).getRange(), "Predicate<\"\">");

    assertThat(editor.diagnostics(FILE, any -> true)).isEmpty();
  }

  @Test
  void burstOfEditsEndsWithTheLastVersionsFindings() {
    for (int i = 0; i < 30; i++) {
      editor.set(FILE, "def a : Missing" + i + ";");
    }

    assertThat(editor.diagnostics(FILE, any -> true).get(0).getMessage().getLeft())
        .contains("Missing29");
  }

  @Test
  void closingForgetsTheBufferAndClearsItsDiagnostics() {
    assertThat(editor.type("def a : Missing;")).hasSize(1);
    editor.closeDocument(FILE);

    assertThat(editor.diagnostics(FILE, any -> true)).isEmpty();
  }

  @Test
  void findingsOfUnopenedFilesComeAndGo() throws IOException {
    editor.write("More.td", "def a : C;");
    editor.type("include \"More.td\"");
    assertThat(editor.diagnostics("More.td", any -> true)).hasSize(1);

    editor.type("class C; include \"More.td\"");

    assertThat(editor.diagnostics("More.td", any -> true)).isEmpty();
  }

  @Test
  void announcedChangeOnDiskIsFollowed() throws IOException {
    assertThat(editor.type("include \"More.td\"")).hasSize(1);
    editor.write("More.td", "");
    announce("More.td");

    assertThat(editor.diagnostics(FILE, any -> true)).isEmpty();
  }

  @Test
  void settingsAreFollowedUnannouncedAndTheirFaultsShown() throws IOException {
    assertThat(editor.type("#ifdef ON\ndef a : Missing;\n#endif\n")).isEmpty();

    editor.write(Settings.FILE_NAME, "{\"macroz\": []}");
    assertThat(editor.diagnostics(FILE, only("bad-settings")).get(0).getMessage().getLeft())
        .contains("macroz");

    editor.write(Settings.FILE_NAME, "{\"macros\": [\"ON\"]}");
    announce(Settings.FILE_NAME);
    assertThat(editor.diagnostics(FILE, only("unknown-name"))).hasSize(1);
  }

  @Test
  void theBaselineOfTheSettingsHidesFindingsAndIsFollowed() throws IOException {
    String twice = "def : Pat<(abs GPR:$a), (INC $a, 1)>;\n".repeat(2);
    editor.write(FILE, twice);
    editor.write(Settings.FILE_NAME, "{\"baseline\": \"accepted.json\"}");
    editor.write("accepted.json", "{\"version\": 2, \"findings\": []}");
    announce(Settings.FILE_NAME);
    editor.set(FILE, twice);
    assertThat(editor.diagnostics(FILE, only("duplicate-pattern"))).hasSize(1);

    Session.in(folder).lint("Demo.td", "--write-baseline", "accepted.json");
    announce("accepted.json");
    assertThat(editor.diagnostics(FILE, List::isEmpty)).isEmpty();
  }

  private void announce(String name) {
    editor
        .server
        .getWorkspaceService()
        .didChangeWatchedFiles(
            new DidChangeWatchedFilesParams(
                List.of(new FileEvent(editor.uri(name), FileChangeType.Changed))));
  }

  @Test
  void userCanSwitchToAnotherRoot() throws IOException {
    editor.write("Wide.td", "class OnlyInWide;\ninclude \"Demo.td\"\n");
    assertThat(editor.type("def a : OnlyInWide;")).hasSize(1);
    Range top = new Range(new Position(0, 0), new Position(0, 0));
    Command offered =
        editor
            .documents()
            .codeAction(
                new CodeActionParams(
                    editor.document(),
                    top,
                    new CodeActionContext(List.of(), List.of(CodeActionKind.Source))))
            .join()
            .get(0)
            .getRight()
            .getCommand();

    editor
        .server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(offered.getCommand(), offered.getArguments()))
        .join();

    assertThat(offered.getTitle()).isEqualTo("Analyse as part of Wide.td");
    assertThat(editor.diagnostics(FILE, any -> true)).isEmpty();
  }

  @Test
  void referencesAndRenamesReachEveryRootThatHoldsTheDeclaration() throws IOException {
    editor.write("Wide.td", "include \"Demo.td\"\ndef taken : Shared;\n");
    editor.type("class Sha‸red; def a : Shared;");
    ReferenceParams uses =
        new ReferenceParams(editor.document(), editor.cursor(), new ReferenceContext(false));

    assertThat(editor.documents().references(uses).join())
        .extracting(org.eclipse.lsp4j.Location::getUri)
        .containsExactly(editor.uri(FILE), editor.uri("Wide.td"));
    assertThat(rename("Fresh").getChanges())
        .containsOnlyKeys(editor.uri(FILE), editor.uri("Wide.td"));
    editor.type("class Shared; def ‸a : Shared;");
    assertThatThrownBy(() -> rename("taken")).hasMessageContaining("already in use");
  }

  private WorkspaceEdit rename(String name) {
    return editor
        .documents()
        .rename(new RenameParams(editor.document(), editor.cursor(), name))
        .join();
  }

  @Test
  void newFileJoinsTheRootThatComesToIncludeIt() throws IOException {
    editor.write("New.td", "def a : Predicate<\"\">;");
    editor.set("New.td", "def a : Predicate<\"\">;");
    assertThat(editor.diagnostics("New.td", any -> true)).hasSize(1);

    editor.write(FILE, "include \"New.td\"");

    assertThat(editor.diagnostics("New.td", any -> true)).isEmpty();
  }

  @Test
  void switchToARootThatIsReadyIsAnnounced() throws IOException {
    String wide = "include \"Demo.td\"\n";
    editor.write("Wide.td", wide);
    editor.set("Wide.td", wide);
    editor.type("def a;");
    Predicate<RootStatus> ready =
        told -> told.root().equals(editor.uri("Wide.td")) && told.state().equals("ready");
    editor
        .server
        .features(new PanelService.About(new TextDocumentIdentifier(editor.uri("Wide.td"))))
        .join();
    editor.type("def a;");
    editor.client.forget();

    Commands.RootChoice choice = new Commands.RootChoice(editor.document(), editor.uri("Wide.td"));
    editor
        .server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(Commands.USE_ROOT, List.of(choice)))
        .join();

    assertThat(editor.client.await(RootStatus.class, ready).generation()).isPositive();
  }

  @Test
  void requestsAnswerFromTheLastResultsWhileAnAnalysisRuns() {
    editor.type("class C { int x = 7; }\ndef a : C;\n");
    long generation =
        editor
            .server
            .status(new PanelService.About(editor.document()))
            .join()
            .status()
            .generation();
    String slow =
        "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in assert 1, \"\";\n";

    editor.set(FILE, slow + editor.typed().text());
    Hover hover =
        editor.documents().hover(new HoverParams(editor.document(), new Position(2, 4))).join();

    assertThat(hover.getContents().getRight().getValue()).contains("int x = 7;");
    assertThat(editor.type("def b;")).isEmpty();
    assertThat(
            editor
                .server
                .status(new PanelService.About(editor.document()))
                .join()
                .status()
                .generation())
        .isEqualTo(generation + 1);
  }

  @Test
  void evictedRootsKeepTheirFindingsAndWakeWhenUsed() throws IOException {
    for (int i = 0; i < 7; i++) {
      editor.write("Alone" + i + ".td", "");
      editor.set("Alone" + i + ".td", "def a : Missing;");
      assertThat(editor.diagnostics("Alone" + i + ".td", any -> true)).hasSize(1);
    }
    RootStatus evicted =
        editor.client.await(RootStatus.class, told -> told.state().equals("asleep"));
    assertThat(evicted.root()).isEqualTo(editor.uri("Alone0.td"));
    assertThat(editor.client.all(PublishDiagnosticsParams.class)).isEmpty();

    editor.set("Alone0.td", "def a;");

    assertThat(editor.diagnostics("Alone0.td", any -> true)).isEmpty();
  }

  @Test
  void documentsKeepTheClientsUri() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolveSibling("link"), folder);
    for (String uri : List.of(link.resolve(FILE).toUri().toString(), "untitled:Untitled-1")) {
      editor
          .documents()
          .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "tablegen", 1, "def")));

      assertThat(
              editor
                  .client
                  .await(PublishDiagnosticsParams.class, sent -> sent.getUri().equals(uri))
                  .getDiagnostics())
          .hasSize(1);
    }
  }
}
