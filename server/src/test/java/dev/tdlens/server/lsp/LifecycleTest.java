package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.server.lsp.panel.TableRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.TypeDefinitionParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
  private static final WorkspaceSymbolParams ANY = new WorkspaceSymbolParams("");

  @Test
  void servesOnlyBetweenInitializeAndShutdown(@TempDir Path folder) throws IOException {
    try (TestEditor editor = new TestEditor(folder)) {
      WorkspaceService service = editor.server.getWorkspaceService();
      assertThatThrownBy(() -> service.symbol(ANY).join()).hasMessageContaining("not initialized");

      assertThat(editor.initialize(TestEditor.MODERN).getCapabilities().getPositionEncoding())
          .isEqualTo("utf-16");
      assertThat(service.symbol(ANY).join()).isNotNull();
      assertThat(editor.client.await(RegistrationParams.class, any -> true).getRegistrations())
          .hasSize(1);

      editor.server.shutdown().join();
      assertThatThrownBy(() -> service.symbol(ANY).join()).hasMessageContaining("shut down");
      editor.server.exit();
      assertThat(editor.exitStatus.join()).isZero();
    }
  }

  @Test
  void requestThatIsNotOfferedOrLacksItsDocumentGetsTheProtocolsError(@TempDir Path folder)
      throws IOException {
    try (TestEditor editor = TestEditor.onDemoBackend(folder, TestEditor.PLAIN)) {
      TypeDefinitionParams here = new TypeDefinitionParams(editor.document(), new Position(0, 0));

      assertThat(codeOf(editor.documents().typeDefinition(here)))
          .isEqualTo(ResponseErrorCode.MethodNotFound.getValue());
      assertThat(codeOf(editor.documents().hover(new HoverParams())))
          .isEqualTo(ResponseErrorCode.InvalidParams.getValue());
    }
  }

  private static int codeOf(CompletableFuture<?> answer) {
    return ((ResponseErrorException) answer.handle((result, failure) -> failure).join())
        .getResponseError()
        .getCode();
  }

  @Test
  void symbolsOfTheWorkspaceAreFoundBeforeAnyFileIsOpen(@TempDir Path folder) throws IOException {
    try (TestEditor editor = new TestEditor(folder)) {
      editor.write("Alone.td", "class Wanted;");
      editor.initialize("{\"capabilities\": {}, \"rootUri\": \"" + folder.toUri() + "\"}");

      List<?> found =
          editor
              .server
              .getWorkspaceService()
              .symbol(new WorkspaceSymbolParams("want"))
              .join()
              .map(older -> older, newer -> newer);

      assertThat(found).singleElement().asString().contains("Wanted");
    }
  }

  @Test
  void endsWithFailureWhenTheEditorGoesAway(@TempDir Path folder) throws IOException {
    try (TestEditor editor = new TestEditor(folder)) {
      editor.initialize(TestEditor.PLAIN);
      editor.hangUp();

      assertThat(editor.exitStatus.join()).isEqualTo(1);
    }
  }

  @Test
  void longWorkShowsProgressAndAWaitingRequestCanBeCancelled(@TempDir Path folder)
      throws IOException {
    String abilities = "{\"capabilities\": {\"window\": {\"workDoneProgress\": true}}}";
    try (TestEditor editor = TestEditor.onDemoBackend(folder, abilities)) {
      editor.set(
          TestEditor.FILE,
          "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in assert 1, \"\";");
      CompletableFuture<TableRows.Page> waiting =
          editor.server.tableRows(new PanelService.Page(editor.document(), 0, 1));
      ProgressParams begin = editor.client.await(ProgressParams.class, any -> true);
      waiting.cancel(true);
      editor.set(TestEditor.FILE, "");

      assertThat(begin.getValue().getLeft()).isInstanceOf(WorkDoneProgressBegin.class);
      assertThat(
              editor
                  .client
                  .await(
                      ProgressParams.class,
                      sent -> sent.getValue().getLeft() instanceof WorkDoneProgressEnd)
                  .getToken())
          .isEqualTo(begin.getToken());
    }
  }
}
