package dev.tdlens.server.lsp.navigation;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.index.NameLookup;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Goes to where a name is declared, or put together. */
public record Definitions(Editor editor) {
  public List<org.eclipse.lsp4j.Location> at(Snapshot snapshot, int offset) {
    List<Occurrence> found = snapshot.file().occurrencesAt(offset);
    Stream<Location> places =
        found.isEmpty()
            ? Stream.concat(
                castTargets(snapshot, offset),
                new CppLinks(snapshot).definitionsAt(offset).stream())
            : found.stream().flatMap(occurrence -> of(occurrence.symbol(), snapshot).stream());
    return places.distinct().map(editor::link).toList();
  }

  /**
   * For a name that is put together: the outermost {@code defm} first, and the {@code def} last.
   */
  public static List<Location> of(NameTarget symbol, Snapshot snapshot) {
    if (symbol.isDeclared()) {
      return List.of(symbol.location());
    } else if (symbol.kind() == NameTarget.Kind.UNKNOWN_FIELD) {
      return snapshot.declarations().fields(symbol.name()).stream()
          .map(NameTarget::location)
          .toList();
    }
    return snapshot
        .def(symbol.name())
        .filter(def -> symbol.kind() == NameTarget.Kind.COMPOSED_DEF)
        .map(def -> of(def, snapshot))
        .orElse(List.of());
  }

  /** The names of the statements that made a def, in the same order. */
  static List<Location> of(Def def, Snapshot snapshot) {
    List<Location> places = new ArrayList<>();
    def.locations()
        .forEach(
            span ->
                snapshot.now(span).ifPresent(place -> places.add(0, nameAround(place, snapshot))));
    return places;
  }

  /** The name of the def or defm that holds a place. */
  private static Location nameAround(Location place, Snapshot snapshot) {
    return snapshot
        .index()
        .file(place.file().path())
        .flatMap(
            file ->
                file.statementAt(place.start())
                    .map(Nodes::recordName)
                    .map(name -> file.locate(name.span())))
        .orElse(place);
  }

  /** In the computed name of a {@code !cast}: the defs that it can find. */
  private static Stream<Location> castTargets(Snapshot snapshot, int offset) {
    Optional<NameLookup> lookup =
        snapshot.file().nameLookups().stream()
            .filter(found -> found.location().start() <= offset && offset < found.location().end())
            .reduce((outer, inner) -> inner)
            .filter(found -> !found.allowsAnyName());
    if (lookup.isEmpty() || snapshot.records().isEmpty()) {
      return Stream.of();
    }
    List<Location> all =
        snapshot.records().get().derivedFrom(lookup.get().className()).stream()
            .filter(def -> !def.isAnonymous() && lookup.get().names().matcher(def.name()).matches())
            .map(Def::span)
            .distinct()
            .flatMap(span -> snapshot.now(span).stream())
            .toList();
    Location around = snapshot.file().extent(snapshot.file().statementsAt(offset).get(0));
    List<Location> near = all.stream().filter(around::contains).toList();
    return (near.isEmpty() ? all : near).stream();
  }
}
