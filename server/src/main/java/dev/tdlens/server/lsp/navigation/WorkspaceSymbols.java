package dev.tdlens.server.lsp.navigation;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.display.Fuzzy;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Searches the global names of the roots at work, those that are put together included. */
public record WorkspaceSymbols(Editor editor) {
  private static final int MOST = 500;

  private record Match(String name, SymbolKind kind, Supplier<Optional<Location>> place) {}

  public List<WorkspaceSymbol> matching(String query, List<Snapshot> roots) {
    List<Match> matches = new ArrayList<>();
    roots.forEach(root -> collect(query, root, matches));
    matches.sort(
        Comparator.comparing(
                (Match match) -> !match.name().regionMatches(true, 0, query, 0, query.length()))
            .thenComparingInt(match -> match.name().length())
            .thenComparing(Match::name));
    return matches.stream()
        .limit(MOST)
        .flatMap(
            match ->
                match
                    .place()
                    .get()
                    .map(
                        at ->
                            new WorkspaceSymbol(
                                match.name(), match.kind(), Either.forLeft(editor.link(at))))
                    .stream())
        .distinct()
        .toList();
  }

  private static void collect(String query, Snapshot root, List<Match> matches) {
    Declarations all = root.declarations();
    for (Map<String, Declared> table :
        List.of(all.classes(), all.multiclasses(), all.aliases(), all.values())) {
      table.forEach(
          (name, declared) -> {
            if (Fuzzy.matches(query, name)) {
              matches.add(
                  new Match(
                      name,
                      Outlines.kindOf(declared.statement()),
                      () -> Optional.of(declared.symbol().location())));
            }
          });
    }
    for (Def def : root.records().map(Records::all).orElse(List.of())) {
      if (!def.isAnonymous()
          && Fuzzy.matches(query, def.name())
          && !all.values().containsKey(def.name())) {
        Span outermost = def.locations().get(def.locations().size() - 1);
        matches.add(new Match(def.name(), SymbolKind.Constant, () -> root.now(outermost)));
      }
    }
  }
}
