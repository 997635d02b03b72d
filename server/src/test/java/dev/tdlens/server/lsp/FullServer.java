package dev.tdlens.server.lsp;

import com.google.gson.JsonObject;
import dev.tdlens.server.lsp.panel.TableRows;
import dev.tdlens.server.lsp.panel.TableSearch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;

/** A server as a client sees it, with the requests that tdlens adds. */
public interface FullServer extends LanguageServer {
  @JsonRequest("tdlens/status")
  CompletableFuture<PanelService.DocumentStatus> status(PanelService.About params);

  @JsonRequest("tdlens/tableRows")
  CompletableFuture<TableRows.Page> tableRows(PanelService.Page params);

  @JsonRequest("tdlens/rowAtOffset")
  CompletableFuture<TableRows.Line> rowAtOffset(PanelService.Offset params);

  @JsonRequest("tdlens/rowsAtPosition")
  CompletableFuture<List<TableRows.Line>> rowsAtPosition(TextDocumentPositionParams params);

  @JsonRequest("tdlens/features")
  CompletableFuture<List<String>> features(PanelService.About params);

  @JsonRequest("tdlens/sample")
  CompletableFuture<JsonObject> sample(TextDocumentPositionParams params);

  @JsonRequest("tdlens/select")
  CompletableFuture<JsonObject> select(PanelService.Select params);

  @JsonRequest("tdlens/trace")
  CompletableFuture<JsonObject> trace(PanelService.Trace params);

  @JsonRequest("tdlens/rowAtAnchor")
  CompletableFuture<TableRows.Line> rowAtAnchor(PanelService.Anchored params);

  @JsonRequest("tdlens/example")
  CompletableFuture<JsonObject> example(TextDocumentPositionParams params);

  @JsonRequest("tdlens/impact")
  CompletableFuture<JsonObject> impact(PanelService.About params);

  @JsonRequest("tdlens/searchRows")
  CompletableFuture<TableSearch.Hits> searchRows(PanelService.Search params);
}
