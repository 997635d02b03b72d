package dev.tdlens.server.lsp.sweep;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.hover.SemanticHighlights;
import dev.tdlens.server.lsp.protocol.Ranges;
import java.util.List;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Sends the requests that are about a whole file, and checks the shape of their answers. */
record FileProbe(Client client, Tally tally, SourceFile file) {
  /** Gives the files that this one includes. */
  List<String> links() {
    List<DocumentLink> links =
        client
            .ask(
                "documentLink", top(), () -> documents().documentLink(new DocumentLinkParams(id())))
            .orElse(List.of());
    for (DocumentLink link : links) {
      Location path = Ranges.in(file, link.getRange());
      String name = path.text().replaceAll(".*/|\"", "");
      tally.require(link.getTarget().endsWith(name), "a link leads to the file it names", path);
    }
    return links.stream().map(DocumentLink::getTarget).toList();
  }

  void run() {
    TextDocumentService documents = documents();
    links();
    client
        .ask(
            "documentSymbol", top(), () -> documents.documentSymbol(new DocumentSymbolParams(id())))
        .ifPresent(all -> all.forEach(symbol -> outline(symbol.getRight(), whole())));
    client
        .ask(
            "foldingRange",
            top(),
            () -> documents.foldingRange(new FoldingRangeRequestParams(id())))
        .ifPresent(all -> all.forEach(this::fold));
    client
        .ask(
            "semanticTokens",
            top(),
            () -> documents.semanticTokensFull(new SemanticTokensParams(id())))
        .ifPresent(tokens -> tokens(tokens.getData()));
    client
        .ask("codeLens", top(), () -> documents.codeLens(new CodeLensParams(id())))
        .ifPresent(all -> all.forEach(this::lens));
  }

  private void outline(DocumentSymbol symbol, Location parent) {
    Location extent = Ranges.in(file, symbol.getRange());
    Location name = Ranges.in(file, symbol.getSelectionRange());
    tally.require(
        parent.contains(extent) && extent.contains(name) && !symbol.getName().isBlank(),
        "a symbol has a name and lies in its parent",
        name);
    symbol.getChildren().forEach(child -> outline(child, extent));
  }

  private void fold(FoldingRange fold) {
    tally.require(
        fold.getStartLine() < fold.getEndLine() && fold.getEndLine() < file.lineCount(),
        "a fold spans lines of the file",
        at(file.offsetOf(fold.getStartLine(), 0)));
  }

  private void lens(CodeLens lens) {
    int start = Ranges.offset(file, lens.getRange().getStart());
    tally.require(file.text().startsWith("def", start), "a lens stands on a def", at(start));
  }

  private void tokens(List<Integer> data) {
    int faded = SemanticHighlights.LEGEND.getTokenTypes().indexOf("comment");
    int line = 0;
    int column = 0;
    int covered = 0;
    for (int i = 0; i < data.size(); i += 5) {
      line += data.get(i);
      column = data.get(i + 1) + (data.get(i) == 0 ? column : 0);
      int start = file.offsetOf(line, column);
      Location token = new Location(file, start, file.offsetOf(line, column + data.get(i + 2)));
      tally.require(
          start >= covered
              && token.end() - start == data.get(i + 2)
              && (data.get(i + 3) == faded || token.text().matches("\\$?\\w+")),
          "a semantic token is one word, after the last token",
          token);
      covered = token.end();
    }
  }

  private TextDocumentService documents() {
    return client.server.getTextDocumentService();
  }

  private TextDocumentIdentifier id() {
    return new TextDocumentIdentifier(Client.uri(file));
  }

  private Location whole() {
    return new Location(file, 0, file.text().length());
  }

  private Location top() {
    return at(0);
  }

  private Location at(int offset) {
    return new Location(file, offset, offset);
  }
}
