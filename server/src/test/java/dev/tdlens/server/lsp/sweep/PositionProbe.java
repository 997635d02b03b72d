package dev.tdlens.server.lsp.sweep;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.FullServer;
import dev.tdlens.server.lsp.PanelService;
import dev.tdlens.server.lsp.panel.TableRows;
import dev.tdlens.server.lsp.protocol.Ranges;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TypeHierarchyItem;
import org.eclipse.lsp4j.TypeHierarchyPrepareParams;
import org.eclipse.lsp4j.TypeHierarchySubtypesParams;
import org.eclipse.lsp4j.TypeHierarchySupertypesParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Sends every request that takes a position, and checks the answers against each other. */
final class PositionProbe {
  /** What came of asking at a position. */
  record Answers(List<Location> definitions, CompletionList offered, List<Location> renamed) {}

  /** How much text an editor has in view, for hints and actions. */
  private static final int SCREEN = 3_000;

  private final Client client;
  private final Tally tally;
  private final TextDocumentService documents;
  private final Location here;
  private final TextDocumentIdentifier id;
  private final Position position;

  PositionProbe(Client client, Tally tally, SourceFile file, int offset) {
    this.client = client;
    this.tally = tally;
    this.documents = client.server.getTextDocumentService();
    this.here = new Location(file, offset, offset);
    this.id = new TextDocumentIdentifier(Client.uri(file));
    this.position = Ranges.position(file, offset);
  }

  Answers run() {
    hover();
    signature();
    hierarchy();
    inView();
    return new Answers(definitions(), completions(), rename(references()));
  }

  private <T> Optional<T> ask(String kind, Supplier<CompletableFuture<T>> request) {
    return client.ask(kind, here, request);
  }

  /** A range that starts just after the cursor may follow a {@code $} there. */
  private boolean isAtCursor(Location place) {
    return place.file() == here.file()
        && place.start() - 1 <= here.start()
        && here.start() <= place.end();
  }

  private Location locate(Range range) {
    return Ranges.in(here.file(), range);
  }

  private List<Location> definitions() {
    return ask("definition", () -> documents.definition(new DefinitionParams(id, position)))
        .stream()
        .flatMap(found -> found.getLeft().stream().map(client::locate))
        .toList();
  }

  /**
   * Whether the word at the cursor is offered, at the latest when a list that was cut is asked for
   * again at its end.
   */
  boolean completes(Location word, CompletionList offered) {
    CompletionList list =
        offered.isIncomplete()
            ? new PositionProbe(client, tally, here.file(), word.end()).completions()
            : offered;
    return list.getItems().stream().anyMatch(item -> item.getLabel().equals(word.text()));
  }

  private CompletionList completions() {
    CompletionList list =
        ask("completion", () -> documents.completion(new CompletionParams(id, position)))
            .map(Either::getRight)
            .orElse(new CompletionList());
    tally.require(
        list.getItems().stream()
            .allMatch(item -> item.getTextEdit().getLeft().getRange().getEnd().equals(position)),
        "a completion ends at the cursor",
        here);
    return list;
  }

  /** Sends the requests of the panels. They wait for the analysis and its table. */
  void panels() {
    FullServer server = client.server;
    TextDocumentPositionParams place = new TextDocumentPositionParams(id, position);
    ask("tdlens/status", () -> server.status(new PanelService.About(id)));
    ask("tdlens/features", () -> server.features(new PanelService.About(id)));
    List<TableRows.Line> rows =
        ask("tdlens/rowsAtPosition", () -> server.rowsAtPosition(place)).orElse(List.of());
    if (!rows.isEmpty()) {
      TableRows.Line row = rows.get(0);
      Optional<TableRows.Line> again =
          ask(
              "tdlens/rowAtOffset",
              () -> server.rowAtOffset(new PanelService.Offset(id, row.offset())));
      tally.require(again.equals(Optional.of(row)), "a row is found at its offset", here);
      ask("tdlens/tableRows", () -> server.tableRows(new PanelService.Page(id, row.index(), 300)));
      ask(
          "tdlens/trace",
          () -> server.trace(new PanelService.Trace(id, "Match failed at index " + row.offset())));
      ask("tdlens/sample", () -> server.sample(place)).ifPresent(this::select);
    }
  }

  private void select(JsonObject sample) {
    List<String> features =
        sample.getAsJsonArray("features").asList().stream().map(JsonElement::getAsString).toList();
    PanelService.Select params =
        new PanelService.Select(id, sample.get("dag").getAsString(), false, features, null, null);
    ask("tdlens/select", () -> client.server.select(params));
  }

  private void hover() {
    ask("hover", () -> documents.hover(new HoverParams(id, position)))
        .ifPresent(
            hover -> {
              long lines = hover.getContents().getRight().getValue().lines().count();
              tally.require(0 < lines && lines < 150, "a hover is short", here);
              tally.require(
                  hover.getRange() == null || isAtCursor(locate(hover.getRange())),
                  "a hover is about the text at the cursor",
                  here);
            });
  }

  private void signature() {
    ask("signatureHelp", () -> documents.signatureHelp(new SignatureHelpParams(id, position)))
        .map(help -> help.getSignatures().get(0))
        .ifPresent(
            shown ->
                tally.require(
                    shown.getParameters().stream()
                        .allMatch(one -> shown.getLabel().contains(one.getLabel().getLeft())),
                    "a signature holds its parameters",
                    here));
  }

  private void hierarchy() {
    TypeHierarchyPrepareParams params = new TypeHierarchyPrepareParams(id, position);
    for (TypeHierarchyItem item :
        ask("prepareTypeHierarchy", () -> documents.prepareTypeHierarchy(params))
            .orElse(List.of())) {
      Location name = Ranges.in(client.file(item.getUri()), item.getSelectionRange());
      tally.require(name.text().equals(item.getName()), "a hierarchy starts at a name", here);
      ask(
          "supertypes",
          () -> documents.typeHierarchySupertypes(new TypeHierarchySupertypesParams(item)));
      ask("subtypes", () -> documents.typeHierarchySubtypes(new TypeHierarchySubtypesParams(item)));
    }
  }

  private void inView() {
    SourceFile file = here.file();
    Location view =
        new Location(file, here.start(), Math.min(file.text().length(), here.start() + SCREEN));
    Range range = Ranges.of(view);
    CodeActionContext context = new CodeActionContext(List.of());
    ask("codeAction", () -> documents.codeAction(new CodeActionParams(id, range, context)));
    for (InlayHint hint :
        ask("inlayHint", () -> documents.inlayHint(new InlayHintParams(id, range)))
            .orElse(List.of())) {
      Location place = locate(new Range(hint.getPosition(), hint.getPosition()));
      tally.require(view.contains(place), "a hint is in the range asked for", place);
    }
  }

  private Set<Location> askReferences() {
    ReferenceParams params = new ReferenceParams(id, position, new ReferenceContext(true));
    Set<Location> references = new HashSet<>();
    ask("references", () -> documents.references(params))
        .ifPresent(found -> found.forEach(link -> references.add(client.locate(link))));
    return references;
  }

  /** An analysis that ends between two requests may change what a part of a name stands for. */
  private Set<Location> references() {
    Set<Location> references = askReferences();
    tally.require(
        references.isEmpty() || references.stream().anyMatch(this::isAtCursor),
        "references include the one at the cursor",
        here);
    List<Location> highlights = new ArrayList<>();
    ask(
            "documentHighlight",
            () -> documents.documentHighlight(new DocumentHighlightParams(id, position)))
        .ifPresent(found -> found.forEach(one -> highlights.add(locate(one.getRange()))));
    tally.require(
        references.containsAll(highlights) || askReferences().containsAll(highlights),
        "highlights are references",
        here);
    return references;
  }

  private List<Location> rename(Set<Location> references) {
    Optional<String> name =
        ask("prepareRename", () -> documents.prepareRename(new PrepareRenameParams(id, position)))
            .map(prepared -> locate(prepared.getFirst()).text());
    String wanted = name.orElse("") + Renames.SUFFIX;
    List<Location> renamed = new ArrayList<>();
    ask("rename", () -> documents.rename(new RenameParams(id, position, wanted)))
        .map(WorkspaceEdit::getChanges)
        .orElse(Map.of())
        .forEach(
            (uri, edits) ->
                edits.forEach(edit -> renamed.add(Ranges.in(client.file(uri), edit.getRange()))));
    tally.require(
        renamed.isEmpty()
            || (renamed.containsAll(references)
                && renamed.stream().allMatch(place -> name.equals(Optional.of(place.text())))),
        "a rename replaces the name that it was prepared for, at every reference",
        here);
    return renamed;
  }
}
