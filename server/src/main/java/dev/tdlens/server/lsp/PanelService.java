package dev.tdlens.server.lsp;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.server.lsp.panel.Backends;
import dev.tdlens.server.lsp.panel.SampleRuns;
import dev.tdlens.server.lsp.panel.TableRows;
import dev.tdlens.server.lsp.panel.TableSearch;
import dev.tdlens.server.lsp.protocol.RootStatus;
import dev.tdlens.server.lsp.protocol.Uris;
import dev.tdlens.server.lsp.session.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.jsonrpc.services.JsonSegment;
import org.jspecify.annotations.Nullable;

/** The requests that tdlens adds to the protocol. The manual's page on editors describes them. */
@JsonSegment("tdlens")
public final class PanelService {
  /** Names a document, and through it a root. */
  public record About(TextDocumentIdentifier textDocument) {}

  /** A document's root and the others that it could have, as URIs. */
  public record DocumentStatus(RootStatus status, List<String> roots, List<String> notes) {}

  /** Asks for some rows, counted from 0. */
  public record Page(TextDocumentIdentifier textDocument, int first, int count) {}

  /** Asks for the row that holds a byte. */
  public record Offset(TextDocumentIdentifier textDocument, int offset) {}

  /** Asks where a row is after an edit. */
  public record Anchored(TextDocumentIdentifier textDocument, TableRows.Anchor anchor) {}

  /** Asks for the rows that fit some text. */
  public record Search(TextDocumentIdentifier textDocument, String query) {}

  /** Asks for a run; {@code dump} tells a DAG as llc prints it from one in pattern syntax. */
  public record Select(
      TextDocumentIdentifier textDocument,
      String dag,
      boolean dump,
      @Nullable List<String> features,
      @Nullable Map<String, Boolean> assume,
      @Nullable String pattern) {}

  /** Asks for a log of llc to be resolved. */
  public record Trace(TextDocumentIdentifier textDocument, String log) {}

  private final Requests requests;

  PanelService(Requests requests) {
    this.requests = requests;
  }

  @JsonRequest
  public CompletableFuture<DocumentStatus> status(About params) {
    Requests.require(params.textDocument().getUri());
    return requests.run(
        open -> status(open, open.path(params.textDocument().getUri())).orElse(null));
  }

  private static Optional<DocumentStatus> status(Connection open, Path file) {
    Uris uris = open.editor().uris();
    return open.session()
        .status(file)
        .map(
            status ->
                new DocumentStatus(
                    RootStatus.of(status, uris),
                    open.session().rootsOf(file).stream()
                        .map(root -> uris.toUri(root.path()))
                        .toList(),
                    open.session()
                        .snapshot(file, Monitor.NONE)
                        .flatMap(Snapshot::results)
                        .map(last -> status.root().notes(last.analysis()))
                        .orElse(List.of())));
  }

  @JsonRequest
  public CompletableFuture<TableRows.Page> tableRows(Page params) {
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) -> new TableRows(editor, snapshot).page(params.first(), params.count()));
  }

  @JsonRequest
  public CompletableFuture<TableRows.Line> rowAtOffset(Offset params) {
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) ->
            new TableRows(editor, snapshot).atOffset(params.offset()).orElse(null));
  }

  @JsonRequest
  public CompletableFuture<List<TableRows.Line>> rowsAtPosition(TextDocumentPositionParams params) {
    return requests.withTable(
        params.getTextDocument().getUri(),
        requests.placed(
            params, (editor, snapshot, at) -> new TableRows(editor, snapshot).atPosition(at)));
  }

  @JsonRequest
  public CompletableFuture<TableRows.Line> rowAtAnchor(Anchored params) {
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) ->
            Optional.ofNullable(params.anchor())
                .flatMap(new TableRows(editor, snapshot)::atAnchor)
                .orElse(null));
  }

  @JsonRequest
  public CompletableFuture<TableSearch.Hits> searchRows(Search params) {
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) ->
            new TableSearch(snapshot).find(Objects.requireNonNullElse(params.query(), "")));
  }

  @JsonRequest
  public CompletableFuture<List<String>> features(About params) {
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) -> Backends.runner(snapshot).featureNames());
  }

  @JsonRequest
  public CompletableFuture<SampleRuns.Input> sample(TextDocumentPositionParams params) {
    return requests.withTable(
        params.getTextDocument().getUri(),
        requests.placed(
            params, (editor, snapshot, at) -> new SampleRuns(editor, snapshot).sampleAt(at)));
  }

  @JsonRequest
  public CompletableFuture<SampleRuns.Input> example(TextDocumentPositionParams params) {
    return requests.withTable(
        params.getTextDocument().getUri(),
        requests.placed(
            params, (editor, snapshot, at) -> new SampleRuns(editor, snapshot).exampleAt(at)));
  }

  @JsonRequest
  public CompletableFuture<JsonObject> impact(About params) {
    return requests.analysed(
        params.textDocument().getUri(),
        (editor, snapshot) -> new SampleRuns(editor, snapshot).impact());
  }

  @JsonRequest
  public CompletableFuture<JsonObject> select(Select params) {
    Request request =
        new Request(
            params.dump() ? Request.Syntax.DUMP : Request.Syntax.EXPRESSION,
            Objects.requireNonNullElse(params.dag(), ""),
            Objects.requireNonNullElse(params.features(), List.of()),
            Objects.requireNonNullElse(params.assume(), Map.of()));
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) -> new SampleRuns(editor, snapshot).select(request, params.pattern()));
  }

  @JsonRequest
  public CompletableFuture<JsonObject> trace(Trace params) {
    return requests.withTable(
        params.textDocument().getUri(),
        (editor, snapshot) ->
            new SampleRuns(editor, snapshot).trace(Objects.requireNonNullElse(params.log(), "")));
  }
}
