package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.RootStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client that announces no ability gets only what the protocol's first version has. */
class PlainClientTest {
  private static final String TEXT =
      EditorFixture.INSTRUCTIONS
          + "def : Pat<(rotl GPR:$x, GPR:$y), (TWO $x, $y)>;\n"
          + "def : Pat<(‸rotl GPR:$x, GPR:$y), (TWO $y, $x)>;\n";

  @Test
  void getsPlainAnswers(@TempDir Path folder) throws IOException {
    try (TestEditor editor = TestEditor.onDemoBackend(folder, TestEditor.PLAIN)) {
      org.eclipse.lsp4j.Diagnostic shadowed = editor.type(TEXT).get(0);

      assertThat(shadowed.getRelatedInformation()).isNull();
      assertThat(shadowed.getTags()).isNull();
      assertThat(shadowed.getMessage().getLeft()).contains("\nInstrs.td:6: ");
      assertThat(editor.hover()).contains("OPC_").doesNotContain("```", "**");
      assertThat(
              editor.documents().documentSymbol(new DocumentSymbolParams(editor.document())).join())
          .allMatch(Either::isLeft);
      assertThat(editor.completions())
          .extracting(CompletionItem::getKind)
          .containsOnly(CompletionItemKind.Value, CompletionItemKind.Variable);
      assertThat(editor.client.all(RootStatus.class)).isEmpty();
      assertThat(editor.client.all(RegistrationParams.class)).isEmpty();
    }
  }

  @Test
  void getsLensesForTheTextThatItSentLast(@TempDir Path folder) throws IOException {
    try (TestEditor editor = TestEditor.onDemoBackend(folder, TestEditor.PLAIN)) {
      editor.set(TestEditor.FILE, Marked.of(TEXT).text());

      assertThat(editor.documents().codeLens(new CodeLensParams(editor.document())).join())
          .extracting(lens -> lens.getRange().getStart().getLine())
          .containsExactly(5, 5, 6, 6);
    }
  }

  @Test
  void runsActionsAndLensesAsCommands(@TempDir Path folder) throws IOException {
    String abilities = "{\"capabilities\": {\"workspace\": {\"applyEdit\": true}}}";
    try (TestEditor editor = TestEditor.onDemoBackend(folder, abilities)) {
      editor.type(TEXT);
      CodeActionParams here =
          new CodeActionParams(
              editor.document(),
              new Range(editor.cursor(), editor.cursor()),
              new CodeActionContext(List.of()));
      execute(editor, editor.documents().codeAction(here).join().get(0).getLeft());
      execute(
          editor,
          editor.documents().codeLens(new CodeLensParams(editor.document())).join().stream()
              .filter(lens -> lens.getRange().getStart().getLine() == 5)
              .findFirst()
              .orElseThrow()
              .getCommand());

      assertThat(
              editor
                  .client
                  .await(ApplyWorkspaceEditParams.class, any -> true)
                  .getEdit()
                  .getChanges())
          .containsOnlyKeys(editor.uri(TestEditor.FILE));
      assertThat(
              editor
                  .client
                  .await(
                      MessageParams.class,
                      shown -> shown.getMessage().contains("This pattern wins"))
                  .getMessage())
          .contains("TWO");
    }
  }

  @Test
  void isNeitherOfferedNorSentAnEdit(@TempDir Path folder) throws IOException {
    try (TestEditor editor = TestEditor.onDemoBackend(folder, TestEditor.PLAIN)) {
      editor.type(TEXT);
      Range here = new Range(editor.cursor(), editor.cursor());
      CodeActionParams params =
          new CodeActionParams(editor.document(), here, new CodeActionContext(List.of()));
      Command edit = new Command("", Commands.APPLY_EDIT, List.of(new WorkspaceEdit()));

      assertThat(editor.documents().codeAction(params).join()).isEmpty();
      assertThatThrownBy(() -> execute(editor, edit)).hasMessageContaining("does not take edits");
      assertThat(editor.client.all(ApplyWorkspaceEditParams.class)).isEmpty();
    }
  }

  private static void execute(TestEditor editor, Command command) {
    editor
        .server
        .getWorkspaceService()
        .executeCommand(new ExecuteCommandParams(command.getCommand(), command.getArguments()))
        .join();
  }
}
