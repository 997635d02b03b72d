package dev.tdlens.server.lsp;

import dev.tdlens.server.lsp.protocol.Announcer;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.MessageParser;
import dev.tdlens.server.lsp.protocol.TdlensClient;
import dev.tdlens.server.lsp.protocol.Uris;
import dev.tdlens.server.lsp.session.Session;
import dev.tdlens.server.lsp.session.Threads;
import dev.tdlens.server.workspace.Workspace;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The server's life: the handshake, its services, and its end. */
public final class TdlensServer implements LanguageServer {
  private final Workspace workspace;
  private final String version;
  private final Threads threads;
  private final Requests requests;
  private final CompletableFuture<TdlensClient> client = new CompletableFuture<>();
  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();

  private TdlensServer(Workspace workspace, String version, Threads threads) {
    this.version = version;
    this.workspace = workspace;
    this.threads = threads;
    this.requests = new Requests(threads);
  }

  /**
   * Serves one client until it says to exit or goes away, and gives the exit status.
   *
   * @param clientProcess the ID of the client's process, if the command line gives it
   */
  public static int serve(
      Workspace workspace,
      String version,
      @Nullable Long clientProcess,
      InputStream in,
      OutputStream out) {
    Threads threads = new Threads();
    TdlensServer server = new TdlensServer(workspace, version, threads);
    Launcher<TdlensClient> launcher =
        new Launcher.Builder<TdlensClient>() {
          @Override
          protected MessageJsonHandler createJsonHandler() {
            return new MessageParser(getSupportedMethods(), server::complain);
          }
        }.setLocalServices(List.of(server, new PanelService(server.requests)))
            .setRemoteInterfaces(List.of(TdlensClient.class))
            .setClassLoader(TdlensServer.class.getClassLoader())
            .setInput(in)
            .setOutput(out)
            .setExecutorService(threads.reader)
            .setExceptionHandler(Requests::explain)
            .create();
    server.client.complete(launcher.getRemoteProxy());
    Future<Void> unused = launcher.startListening();
    // The reader's thread comes to this only when the input has ended.
    threads.reader.execute(server::exit);
    if (clientProcess != null) {
      ProcessHandle.of(clientProcess).ifPresentOrElse(server::endWith, server::exit);
    }
    int status = server.exitStatus.join();
    threads.close();
    server.requests.close();
    return status;
  }

  private void endWith(ProcessHandle clientProcess) {
    Future<Void> unused = clientProcess.onExit().thenRun(this::exit);
  }

  private void complain(String message) {
    threads.outbox.execute(
        () -> client.join().logMessage(new MessageParams(MessageType.Error, message)));
  }

  @Override
  @SuppressWarnings("deprecation") // Some clients send only the root URI.
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    // A server in a container cannot see its client's process, and then ends with its input.
    Optional.ofNullable(params.getProcessId()).flatMap(ProcessHandle::of).ifPresent(this::endWith);
    Editor editor = new Editor(ClientAbility.of(params), new Uris());
    Optional.ofNullable(params.getRootUri()).ifPresent(editor.uris()::addFolder);
    Optional.ofNullable(params.getWorkspaceFolders())
        .ifPresent(folders -> folders.forEach(folder -> editor.uris().addFolder(folder.getUri())));
    Announcer announcer = new Announcer(client.join(), editor, threads.outbox);
    Session session = new Session(workspace, threads, announcer);
    return requests
        .start(new Connection(client.join(), editor, session, announcer))
        .thenApply(
            unused ->
                new InitializeResult(
                    Capabilities.offeredTo(editor), new ServerInfo("tdlens", version)));
  }

  @Override
  public void initialized(InitializedParams params) {
    requests.notified(
        connection -> {
          connection.session().startUpkeep();
          if (connection.editor().can(ClientAbility.WATCHED_FILES)) {
            Future<Void> unused =
                connection.client().registerCapability(Capabilities.fileWatchers());
          }
        });
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    return requests.stop();
  }

  @Override
  public void exit() {
    exitStatus.complete(requests.isStopped() ? 0 : 1);
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public void cancelProgress(WorkDoneProgressCancelParams params) {}

  @Override
  public TextDocumentService getTextDocumentService() {
    return new DocumentService(requests);
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new ProjectService(requests);
  }
}
