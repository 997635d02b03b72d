package dev.tdlens.server.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** A language server of its own, and the least client that can time it. */
final class Editor implements LanguageClient, AutoCloseable {
  private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
  private final Set<String> open = new HashSet<>();
  private final Process process;
  private final LanguageServer server;
  private final RemoteEndpoint endpoint;
  private int version;

  Editor(String launcher, String... options) throws IOException {
    List<String> command = Stream.concat(Stream.of(launcher, "lsp"), Stream.of(options)).toList();
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    Launcher<LanguageServer> connection =
        LSPLauncher.createClientLauncher(this, process.getInputStream(), process.getOutputStream());
    var unused = connection.startListening();
    server = connection.getRemoteProxy();
    endpoint = connection.getRemoteEndpoint();
    InitializeParams start = new InitializeParams();
    start.setCapabilities(new ClientCapabilities());
    server.initialize(start).join();
    server.initialized(new InitializedParams());
  }

  /** Gives a file a new text, and returns the seconds until its diagnostics came. */
  double type(Path file, String text) throws InterruptedException {
    String uri = file.toUri().toString();
    version++;
    long start = System.nanoTime();
    if (open.add(uri)) {
      server
          .getTextDocumentService()
          .didOpen(
              new DidOpenTextDocumentParams(new TextDocumentItem(uri, "tablegen", version, text)));
    } else {
      server
          .getTextDocumentService()
          .didChange(
              new DidChangeTextDocumentParams(
                  new VersionedTextDocumentIdentifier(uri, version),
                  List.of(new TextDocumentContentChangeEvent(text))));
    }
    while (true) {
      PublishDiagnosticsParams answer =
          Objects.requireNonNull(published.poll(5, TimeUnit.MINUTES), "no diagnostics came");
      if (answer.getUri().equals(uri) && Objects.equals(answer.getVersion(), version)) {
        return (System.nanoTime() - start) / 1e9;
      }
    }
  }

  /** The seconds until a file's root is analysed, and its recording replayed if it has one. */
  double impact(Path file) {
    long start = System.nanoTime();
    endpoint
        .request("tdlens/impact", Map.of("textDocument", Map.of("uri", file.toUri().toString())))
        .join();
    return (System.nanoTime() - start) / 1e9;
  }

  /** The seconds that a hover or a completion takes at the start of a line. */
  double ask(Path file, int line, boolean hover) {
    TextDocumentIdentifier document = new TextDocumentIdentifier(file.toUri().toString());
    Position place = new Position(line, 1);
    long start = System.nanoTime();
    if (hover) {
      server.getTextDocumentService().hover(new HoverParams(document, place)).join();
    } else {
      server.getTextDocumentService().completion(new CompletionParams(document, place)).join();
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** The size of the server's live objects: the total of a histogram, which collects first. */
  double liveMegabytes() throws IOException {
    Process jcmd =
        new ProcessBuilder("jcmd", Long.toString(process.pid()), "GC.class_histogram").start();
    String histogram =
        new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / (double) (1 << 20);
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
    published.add(diagnostics);
  }

  @Override
  public void telemetryEvent(Object event) {}

  @Override
  public void showMessage(MessageParams message) {}

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
    return new CompletableFuture<>();
  }

  @Override
  public void logMessage(MessageParams message) {}

  @Override
  public void close() {
    server.shutdown().join();
    server.exit();
    process.onExit().join();
  }
}
