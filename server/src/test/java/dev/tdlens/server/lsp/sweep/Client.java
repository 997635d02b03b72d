package dev.tdlens.server.lsp.sweep;

import com.google.gson.Gson;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.FullServer;
import dev.tdlens.server.lsp.protocol.Ranges;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.TextDocumentService;

/** One end of a connection: the text of each open file, and what the server said unasked. */
final class Client implements LanguageClient {
  private static final long PATIENCE_SECONDS = 600;
  private static final String ABILITIES =
      """
      {"capabilities": {
        "workspace": {"codeLens": {"refreshSupport": true}},
        "textDocument": {
          "hover": {"contentFormat": ["markdown"]},
          "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
          "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
          "rename": {"prepareSupport": true}}}}
      """;

  final FullServer server;
  private final Tally tally;
  private final Map<String, SourceFile> texts = new HashMap<>();
  private final Map<String, Integer> versions = new LinkedHashMap<>();
  private final Map<String, PublishDiagnosticsParams> published = new HashMap<>();

  Client(InputStream in, OutputStream out, ExecutorService reader, Tally tally) {
    this.tally = tally;
    Launcher<FullServer> launcher =
        Launcher.createLauncher(this, FullServer.class, in, out, reader, null);
    Future<Void> unused = launcher.startListening();
    server = launcher.getRemoteProxy();

    Gson gson = new MessageJsonHandler(Map.of()).getGson();
    server.initialize(gson.fromJson(ABILITIES, InitializeParams.class)).join();
    server.initialized(new InitializedParams());
  }

  static String uri(SourceFile file) {
    return file.path().toUri().toString();
  }

  /** A file as the server should see it: the buffer if it is open, and else the disk. */
  SourceFile file(String uri) {
    return texts.computeIfAbsent(uri, unused -> read(Path.of(URI.create(uri))));
  }

  private static SourceFile read(Path path) {
    try {
      return new SourceFile(path, Files.readString(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Location locate(org.eclipse.lsp4j.Location link) {
    return Ranges.in(file(link.getUri()), link.getRange());
  }

  /** Opens a file, or replaces its text. */
  void set(SourceFile file) {
    String uri = uri(file);
    int version = versions.merge(uri, 1, Integer::sum);
    texts.put(uri, file);
    TextDocumentService documents = server.getTextDocumentService();
    if (version == 1) {
      documents.didOpen(
          new DidOpenTextDocumentParams(new TextDocumentItem(uri, "tablegen", 1, file.text())));
    } else {
      documents.didChange(
          new DidChangeTextDocumentParams(
              new VersionedTextDocumentIdentifier(uri, version),
              List.of(new TextDocumentContentChangeEvent(file.text()))));
    }
  }

  /** Times a request. There is no answer if it is null, refused with a reason, or failed. */
  <T> Optional<T> ask(String kind, Location place, Supplier<CompletableFuture<T>> request) {
    long start = System.nanoTime();
    try {
      return Optional.ofNullable(
          request.get().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join());
    } catch (CompletionException failure) {
      if (!(failure.getCause() instanceof ResponseErrorException error)
          || error.getResponseError().getCode() != ResponseErrorCode.RequestFailed.getValue()) {
        tally.fault(kind + " failed at " + place + ": " + failure.getCause());
      }
      return Optional.empty();
    } finally {
      tally.time(kind, Duration.ofNanos(System.nanoTime() - start));
    }
  }

  /** Waits for the diagnostics of each open file's latest version, and lists the errors. */
  synchronized List<String> awaitErrors() throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!versions.keySet().stream().allMatch(this::isCurrent)) {
      if (System.nanoTime() > deadline) {
        return List.of("some files got no diagnostics");
      }
      wait(100);
    }
    List<String> errors = new ArrayList<>();
    published.forEach(
        (uri, sent) ->
            sent.getDiagnostics().stream()
                .filter(found -> found.getSeverity() == DiagnosticSeverity.Error)
                .map(
                    found ->
                        Ranges.in(file(uri), found.getRange()) + " " + found.getMessage().get())
                .forEach(errors::add));
    return errors;
  }

  private boolean isCurrent(String uri) {
    PublishDiagnosticsParams sent = published.get(uri);
    return sent != null && Objects.equals(sent.getVersion(), versions.get(uri));
  }

  @Override
  public synchronized void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
    published.put(diagnostics.getUri(), diagnostics);
    notifyAll();
  }

  @Override
  public void logMessage(MessageParams message) {
    if (message.getType() == MessageType.Error) {
      tally.fault("the server logged " + message.getMessage());
    }
  }

  @Override
  public CompletableFuture<Void> refreshCodeLenses() {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void showMessage(MessageParams message) {}

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void telemetryEvent(Object event) {}
}
