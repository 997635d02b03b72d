package dev.tdlens.server.lsp;

import dev.tdlens.server.lsp.navigation.WorkspaceSymbols;
import dev.tdlens.server.lsp.protocol.Uris;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The requests and notifications that are about no one document. */
final class ProjectService implements WorkspaceService {
  private final Requests requests;
  private final CommandRunner commands;

  ProjectService(Requests requests) {
    this.requests = requests;
    this.commands = new CommandRunner(requests);
  }

  @Override
  public CompletableFuture<
          Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>>
      symbol(WorkspaceSymbolParams params) {
    Requests.require(params.getQuery());
    return requests.run(
        open ->
            Either.forRight(
                new WorkspaceSymbols(open.editor())
                    .matching(
                        params.getQuery(),
                        open.session().awakeRoots(open.editor().uris().folders()))));
  }

  @Override
  public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
    return commands.run(params);
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    requests.notified(
        open ->
            open.session()
                .changedOnDisk(
                    params.getChanges().stream()
                        .map(change -> open.path(change.getUri()))
                        .toList()));
  }

  /** Settings come from the settings file and the command line, so that CI has the same. */
  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  /** A file's root is found from the file, so folders are only named as the client names them. */
  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    requests.notified(
        open -> {
          Uris uris = open.editor().uris();
          params.getEvent().getRemoved().forEach(folder -> uris.removeFolder(folder.getUri()));
          params.getEvent().getAdded().forEach(folder -> uris.addFolder(folder.getUri()));
        });
  }
}
