package dev.tdlens.server.lsp.navigation;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;

/** Finds the uses of a name, in the whole root and its C++, or as highlights in one file. */
public record References(Editor editor) {
  public List<org.eclipse.lsp4j.Location> at(
      Snapshot snapshot, int offset, boolean withDeclaration) {
    List<Location> places = new ArrayList<>();
    CppLinks cpp = new CppLinks(snapshot);
    for (Occurrence here : snapshot.file().occurrencesAt(offset)) {
      NameTarget symbol = here.symbol();
      if (withDeclaration && symbol.kind() != NameTarget.Kind.FILE) {
        places.addAll(Definitions.of(symbol, snapshot));
      }
      snapshot.searchFor(symbol).find(spellings(here, snapshot), meaning(here, snapshot)).stream()
          .filter(use -> withDeclaration || use.role() != Occurrence.Role.DECLARES)
          .forEach(use -> places.add(use.location()));
      if (CppLinks.isDef(symbol) || symbol.kind() == NameTarget.Kind.NAME_PART) {
        places.addAll(
            cpp.referencesTo(
                spellings(here, snapshot).stream()
                    .sorted()
                    .flatMap(name -> snapshot.def(name).stream())));
      }
    }
    places.addAll(cpp.referencesAt(offset));
    return places.stream().distinct().map(editor::link).toList();
  }

  public List<DocumentHighlight> highlights(Snapshot snapshot, int offset) {
    return snapshot.file().occurrenceAt(offset).stream()
        .map(here -> meaning(here, snapshot))
        .flatMap(same -> snapshot.file().occurrences().stream().filter(o -> same.test(o.symbol())))
        .map(use -> new DocumentHighlight(Ranges.of(use.location()), kindOf(use)))
        .toList();
  }

  private static DocumentHighlightKind kindOf(Occurrence use) {
    return use.role() == Occurrence.Role.READS
        ? DocumentHighlightKind.Read
        : DocumentHighlightKind.Write;
  }

  /** A part of a name stands for every name that it went into. */
  private static Predicate<NameTarget> meaning(Occurrence here, Snapshot snapshot) {
    NameTarget symbol = here.symbol();
    if (symbol.kind() != NameTarget.Kind.NAME_PART) {
      return symbol::isSame;
    }
    Set<String> names = namesMadeAt(here, snapshot);
    return other ->
        symbol.isSame(other)
            || (other.kind() == NameTarget.Kind.COMPOSED_DEF && names.contains(other.name()));
  }

  private static Set<String> namesMadeAt(Occurrence part, Snapshot snapshot) {
    return snapshot.file().statementAt(part.location().start()).stream()
        .flatMap(statement -> snapshot.madeBy(statement).stream())
        .map(Def::name)
        .collect(Collectors.toSet());
  }

  /** How a use may be spelt, which spares the files without such a word a search. */
  private static Set<String> spellings(Occurrence here, Snapshot snapshot) {
    boolean part = here.symbol().kind() == NameTarget.Kind.NAME_PART;
    return part ? namesMadeAt(here, snapshot) : Set.of(here.symbol().name());
  }
}
