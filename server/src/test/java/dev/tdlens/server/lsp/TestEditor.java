package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.services.TextDocumentService;

/**
 * An editor that talks to a real server through pipes. By default it uses the built-in Target.td.
 */
final class TestEditor implements AutoCloseable {

  /** The initialize request of a client that can do much, and of one that can do little. */
  static final String MODERN =
      """
      {"initializationOptions": {"panels": true},
       "capabilities": {
        "window": {"showDocument": {"support": true}},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}},
        "textDocument": {
          "hover": {"contentFormat": ["markdown"]},
          "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
          "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
          "rename": {"prepareSupport": true},
          "publishDiagnostics": {"relatedInformation": true, "tagSupport": {"valueSet": [1]}}}}}
      """;

  static final String PLAIN = "{\"capabilities\": {}}";

  /** The file that {@link #type} writes. */
  static final String FILE = "Instrs.td";

  final RecordingClient client = new RecordingClient();
  final FullServer server;
  final CompletableFuture<Integer> exitStatus;

  private final Path folder;
  private final Pipe toServer = Pipe.open();
  private final Pipe toClient = Pipe.open();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Integer> versions = new HashMap<>();
  private Marked typed = Marked.of("");

  TestEditor(Path folder) throws IOException {
    this(folder, new Flags(List.of(), Set.of(), null, null, true));
  }

  TestEditor(Path folder, Flags flags) throws IOException {
    this.folder = folder;
    Workspace workspace = new Workspace(new Sources(), flags);
    exitStatus =
        CompletableFuture.supplyAsync(
            () ->
                TdlensServer.serve(
                    workspace,
                    "test",
                    null,
                    Channels.newInputStream(toServer.source()),
                    Channels.newOutputStream(toClient.sink())),
            threads);
    Launcher<FullServer> launcher =
        new Launcher.Builder<FullServer>()
            .setLocalService(client)
            .setRemoteInterface(FullServer.class)
            .setInput(Channels.newInputStream(toClient.source()))
            .setOutput(Channels.newOutputStream(toServer.sink()))
            .setExecutorService(threads)
            .create();
    Future<Void> unused = launcher.startListening();
    server = launcher.getRemoteProxy();
  }

  /** An editor in a folder whose root, the rules' demo backend, ends by including {@link #FILE}. */
  static TestEditor onDemoBackend(Path folder, String abilities) throws IOException {
    TestEditor editor = new TestEditor(folder);
    editor.write("Demo.td", Rules.examplePrelude() + "include \"" + FILE + "\"\n");
    editor.write(FILE, "");
    editor.initialize(abilities);
    return editor;
  }

  InitializeResult initialize(String json) {
    InitializeResult result =
        server
            .initialize(
                new MessageJsonHandler(Map.of()).getGson().fromJson(json, InitializeParams.class))
            .join();
    server.initialized(new InitializedParams());
    return result;
  }

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  String uri(String name) {
    return folder.resolve(name).toUri().toString();
  }

  TextDocumentService documents() {
    return server.getTextDocumentService();
  }

  /** Opens a document or replaces its text, and does not wait. */
  void set(String name, String text) {
    int version = versions.merge(name, 1, Integer::sum);
    if (version == 1) {
      documents()
          .didOpen(
              new DidOpenTextDocumentParams(
                  new TextDocumentItem(uri(name), "tablegen", version, text)));
    } else {
      change(name, version, new TextDocumentContentChangeEvent(text));
    }
  }

  void replace(String name, Range range, String text) {
    change(
        name,
        versions.merge(name, 1, Integer::sum),
        new TextDocumentContentChangeEvent(range, text));
  }

  private void change(String name, int version, TextDocumentContentChangeEvent change) {
    documents()
        .didChange(
            new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri(name), version), List.of(change)));
  }

  void closeDocument(String name) {
    versions.remove(name);
    documents().didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri(name))));
  }

  /** Makes marked text the content of {@link #FILE}, and waits for its diagnostics. */
  List<Diagnostic> type(String marked) {
    typed = Marked.of(marked);
    set(FILE, typed.text());
    return diagnostics(FILE, any -> true);
  }

  /** Waits for diagnostics of the document's latest version that pass a test. */
  List<Diagnostic> diagnostics(String name, Predicate<List<Diagnostic>> wanted) {
    return client
        .await(
            PublishDiagnosticsParams.class,
            sent -> sent.getUri().equals(uri(name)),
            sent ->
                Objects.equals(sent.getVersion(), versions.get(name))
                    && wanted.test(sent.getDiagnostics()))
        .getDiagnostics();
  }

  Marked typed() {
    return typed;
  }

  TextDocumentIdentifier document() {
    return new TextDocumentIdentifier(uri(FILE));
  }

  Position cursor() {
    return typed.position();
  }

  List<CompletionItem> completions() {
    return documents()
        .completion(new CompletionParams(document(), cursor()))
        .join()
        .getRight()
        .getItems();
  }

  String hover() {
    Hover hover = documents().hover(new HoverParams(document(), cursor())).join();
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  /** Ends the server's input, as when an editor dies. */
  void hangUp() throws IOException {
    toServer.sink().close();
  }

  @Override
  public void close() throws IOException {
    hangUp();
    exitStatus.join();
    toClient.sink().close();
    threads.shutdown();
    assertThat(client.all(MessageParams.class)).noneMatch(m -> m.getType() == MessageType.Error);
  }
}
