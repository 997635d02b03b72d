package dev.tdlens.server.lsp;

import dev.tdlens.server.lsp.hover.SemanticHighlights;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Commands;
import dev.tdlens.server.lsp.protocol.Editor;
import java.util.List;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DocumentLinkOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.PositionEncodingKind;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What the server tells the client that it can do. */
final class Capabilities {
  private static final String WATCHED =
      "**/{*.td,*ISelLowering.cpp,*ISelDAGToDAG.cpp,*Subtarget.h,CMakeLists.txt,tablegen_compile_commands.yml,*.json}";

  private Capabilities() {}

  static ServerCapabilities offeredTo(Editor editor) {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);

    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);

    ServerCapabilities offered = new ServerCapabilities();
    offered.setWorkspace(new WorkspaceServerCapabilities(folders));
    offered.setPositionEncoding(PositionEncodingKind.UTF16);
    offered.setTextDocumentSync(sync);
    offered.setHoverProvider(true);
    offered.setDefinitionProvider(true);
    offered.setReferencesProvider(true);
    offered.setDocumentHighlightProvider(true);
    offered.setCompletionProvider(
        new CompletionOptions(false, List.of("!", "$", ".", ":", "(", "\"", "/")));
    offered.setSignatureHelpProvider(
        new SignatureHelpOptions(List.of("<", "(", ","), List.of(" ")));
    offered.setDocumentSymbolProvider(true);
    offered.setWorkspaceSymbolProvider(true);
    offered.setTypeHierarchyProvider(true);
    offered.setFoldingRangeProvider(true);
    offered.setDocumentLinkProvider(new DocumentLinkOptions(false));
    offered.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(SemanticHighlights.LEGEND, true, false));
    offered.setInlayHintProvider(true);
    offered.setCodeActionProvider(true);
    offered.setCodeLensProvider(new CodeLensOptions(false));
    offered.setExecuteCommandProvider(new ExecuteCommandOptions(Commands.NAMES));
    if (editor.can(ClientAbility.PREPARE_RENAME)) {
      offered.setRenameProvider(new RenameOptions(true));
    } else {
      offered.setRenameProvider(true);
    }
    return offered;
  }

  static RegistrationParams fileWatchers() {
    DidChangeWatchedFilesRegistrationOptions options =
        new DidChangeWatchedFilesRegistrationOptions(
            List.of(new FileSystemWatcher(Either.forLeft(WATCHED))));
    return new RegistrationParams(
        List.of(new Registration("tdlens-files", "workspace/didChangeWatchedFiles", options)));
  }
}
