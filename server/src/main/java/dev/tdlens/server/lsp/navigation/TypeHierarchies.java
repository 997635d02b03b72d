package dev.tdlens.server.lsp.navigation;

import com.google.gson.JsonPrimitive;
import dev.tdlens.grammar.syntax.ClassRef;
import dev.tdlens.grammar.syntax.Nodes;
import dev.tdlens.server.lsp.index.Declarations;
import dev.tdlens.server.lsp.index.Declarations.Declared;
import dev.tdlens.server.lsp.index.NameTarget;
import dev.tdlens.server.lsp.index.Occurrence;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TypeHierarchyItem;

/** Walks up and down from a class, a multiclass or a def. */
public record TypeHierarchies(Editor editor) {
  public List<TypeHierarchyItem> prepare(Snapshot snapshot, int offset) {
    String from = editor.uris().toUri(snapshot.file().file());
    return snapshot
        .file()
        .occurrenceAt(offset)
        .map(Occurrence::symbol)
        .flatMap(
            symbol ->
                all(snapshot).filter(declared -> declared.symbol().isSame(symbol)).findFirst())
        .map(declared -> item(declared, from))
        .stream()
        .toList();
  }

  /** An item remembers the document that it came from, since its own file may have many roots. */
  public static String originOf(TypeHierarchyItem item) {
    return item.getData() instanceof JsonPrimitive uri ? uri.getAsString() : item.getUri();
  }

  public List<TypeHierarchyItem> supertypes(Snapshot snapshot, TypeHierarchyItem item) {
    return find(snapshot, item)
        .flatMap(child -> parents(child, snapshot))
        .map(parent -> item(parent, originOf(item)))
        .toList();
  }

  public List<TypeHierarchyItem> subtypes(Snapshot snapshot, TypeHierarchyItem item) {
    return find(snapshot, item)
        .flatMap(
            parent ->
                all(snapshot)
                    .filter(child -> names(child, item.getName()))
                    .filter(child -> parents(child, snapshot).anyMatch(found -> found == parent)))
        .map(child -> item(child, originOf(item)))
        .toList();
  }

  private static boolean names(Declared child, String parent) {
    for (ClassRef listed : Nodes.parents(child.statement())) {
      if (listed.name().text().equals(parent)) {
        return true;
      }
    }
    return false;
  }

  private static Stream<Declared> all(Snapshot snapshot) {
    Declarations all = snapshot.declarations();
    return Stream.of(all.classes(), all.multiclasses(), all.values())
        .flatMap(table -> table.values().stream())
        .filter(
            declared ->
                declared.symbol().kind() != NameTarget.Kind.VARIABLE
                    && declared.symbol().kind() != NameTarget.Kind.DEFSET);
  }

  private static Stream<Declared> find(Snapshot snapshot, TypeHierarchyItem item) {
    return all(snapshot)
        .filter(declared -> declared.symbol().name().equals(item.getName()))
        .filter(declared -> Outlines.kindOf(declared.statement()) == item.getKind());
  }

  private static Stream<Declared> parents(Declared child, Snapshot snapshot) {
    return IntStream.range(0, Nodes.parents(child.statement()).size())
        .mapToObj(index -> snapshot.declarations().parent(child.statement(), index))
        .filter(Objects::nonNull);
  }

  private TypeHierarchyItem item(Declared declared, String origin) {
    NameTarget symbol = declared.symbol();
    TypeHierarchyItem item =
        new TypeHierarchyItem(
            symbol.name(),
            Outlines.kindOf(declared.statement()),
            editor.uris().toUri(symbol.location().file()),
            Ranges.of(symbol.extent()),
            Ranges.of(symbol.location()));
    item.setData(new JsonPrimitive(origin));
    return item;
  }
}
