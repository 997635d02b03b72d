package dev.tdlens.server.lsp;

import dev.tdlens.server.lsp.completion.Completions;
import dev.tdlens.server.lsp.completion.SignatureHelps;
import dev.tdlens.server.lsp.edit.CodeActions;
import dev.tdlens.server.lsp.hover.CodeLenses;
import dev.tdlens.server.lsp.hover.Hovers;
import dev.tdlens.server.lsp.hover.InlayHints;
import dev.tdlens.server.lsp.hover.SemanticHighlights;
import dev.tdlens.server.lsp.navigation.CppLinks;
import dev.tdlens.server.lsp.navigation.Definitions;
import dev.tdlens.server.lsp.navigation.DocumentLinks;
import dev.tdlens.server.lsp.navigation.Foldings;
import dev.tdlens.server.lsp.navigation.Outlines;
import dev.tdlens.server.lsp.navigation.References;
import dev.tdlens.server.lsp.navigation.TypeHierarchies;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.rename.Rename;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TypeHierarchyItem;
import org.eclipse.lsp4j.TypeHierarchyPrepareParams;
import org.eclipse.lsp4j.TypeHierarchySubtypesParams;
import org.eclipse.lsp4j.TypeHierarchySupertypesParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Follows the client's documents, and hands each request about one to its feature. */
final class DocumentService implements TextDocumentService {
  private final Requests requests;

  DocumentService(Requests requests) {
    this.requests = requests;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem item = params.getTextDocument();
    requests.notified(
        open ->
            open.session()
                .update(
                    open.editor().uris().opened(item.getUri()), item.getVersion(), item.getText()));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    requests.notified(
        open -> {
          Path path = open.path(params.getTextDocument().getUri());
          open.session()
              .document(path)
              .map(document -> Ranges.apply(document.file(), params.getContentChanges()))
              .ifPresent(
                  text -> open.session().update(path, params.getTextDocument().getVersion(), text));
        });
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    requests.notified(open -> open.session().close(open.path(params.getTextDocument().getUri())));
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    requests.notified(
        open ->
            open.session().changedOnDisk(List.of(open.path(params.getTextDocument().getUri()))));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return requests.at(
        params, (editor, snapshot, at) -> new Hovers(editor).at(snapshot, at).orElse(null));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    if (requests.isInCpp(params)) {
      return requests.fromCpp(params, CppLinks::definitionsOf).thenApply(Either::forLeft);
    }
    return requests.at(
        params, (editor, snapshot, at) -> Either.forLeft(new Definitions(editor).at(snapshot, at)));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    boolean withDeclaration =
        params.getContext() == null || params.getContext().isIncludeDeclaration();
    if (requests.isInCpp(params)) {
      return requests
          .fromCpp(params, (links, word) -> links.referencesOf(word, withDeclaration))
          .thenApply(List::copyOf);
    }
    return requests.search(
        params, (editor, snapshot, at) -> new References(editor).at(snapshot, at, withDeclaration));
  }

  @Override
  public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(
      DocumentHighlightParams params) {
    return requests.at(
        params, (editor, snapshot, at) -> new References(editor).highlights(snapshot, at));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return requests.at(
        params,
        (editor, snapshot, at) -> Either.forRight(Completions.at(snapshot, at).listFor(editor)));
  }

  @Override
  public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return requests.at(
        params, (editor, snapshot, at) -> new SignatureHelps(editor).at(snapshot, at).orElse(null));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return requests.search(
        params,
        (editor, snapshot, at) ->
            Rename.prepare(snapshot, at)
                .map(Either3::<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>forFirst)
                .orElse(null));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    Requests.require(params.getNewName());
    return requests.search(
        params,
        (editor, snapshot, at) ->
            Rename.edits(snapshot, at, params.getNewName()).map(editor::edit).orElse(null));
  }

  @Override
  public CompletableFuture<List<TypeHierarchyItem>> prepareTypeHierarchy(
      TypeHierarchyPrepareParams params) {
    return requests.at(
        params, (editor, snapshot, at) -> new TypeHierarchies(editor).prepare(snapshot, at));
  }

  @Override
  public CompletableFuture<List<TypeHierarchyItem>> typeHierarchySupertypes(
      TypeHierarchySupertypesParams params) {
    Requests.require(params.getItem().getName());
    return requests.about(
        TypeHierarchies.originOf(params.getItem()),
        (editor, snapshot) -> new TypeHierarchies(editor).supertypes(snapshot, params.getItem()));
  }

  @Override
  public CompletableFuture<List<TypeHierarchyItem>> typeHierarchySubtypes(
      TypeHierarchySubtypesParams params) {
    Requests.require(params.getItem().getName());
    return requests.about(
        TypeHierarchies.originOf(params.getItem()),
        (editor, snapshot) -> new TypeHierarchies(editor).subtypes(snapshot, params.getItem()));
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return about(params.getTextDocument(), (editor, snapshot) -> new Outlines(editor).of(snapshot));
  }

  @Override
  public CompletableFuture<List<FoldingRange>> foldingRange(FoldingRangeRequestParams params) {
    return about(params.getTextDocument(), (editor, snapshot) -> Foldings.of(snapshot));
  }

  @Override
  public CompletableFuture<List<DocumentLink>> documentLink(DocumentLinkParams params) {
    return about(
        params.getTextDocument(), (editor, snapshot) -> new DocumentLinks(editor).of(snapshot));
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return about(params.getTextDocument(), (editor, snapshot) -> SemanticHighlights.of(snapshot));
  }

  @Override
  public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
    Requests.require(params.getRange());
    return about(
        params.getTextDocument(), (editor, snapshot) -> InlayHints.in(snapshot, params.getRange()));
  }

  @Override
  public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
    return requests.analysedUnless(
        ClientAbility.REFRESH_LENSES,
        params.getTextDocument().getUri(),
        (editor, snapshot) -> new CodeLenses(editor).of(snapshot));
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    Requests.require(params.getTextDocument().getUri());
    Requests.require(params.getRange());
    return requests.runSlowly(
        (open, monitor) ->
            new CodeActions(open.editor(), open.session())
                .in(open.path(params.getTextDocument().getUri()), params, monitor));
  }

  private <T> CompletableFuture<T> about(TextDocumentIdentifier document, Requests.Query<T> query) {
    return requests.about(document.getUri(), query);
  }
}
