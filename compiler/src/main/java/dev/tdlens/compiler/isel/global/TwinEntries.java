package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells whether two entries are the same to both selectors, so that either can go. */
final class TwinEntries {
  private TwinEntries() {}

  static boolean areTwins(PatternEntry a, PatternEntry b) {
    return a.implicitResults().equals(b.implicitResults())
        && isSame(a.source(), b.source())
        && isSame(a.result(), b.result())
        && namesOf(a).equals(namesOf(b));
  }

  /** Whether two trees are equal in all but their names, register classes included. */
  private static boolean isSame(PatternNode a, PatternNode b) {
    return a.symbol().equals(b.symbol())
        && a.predicates().equals(b.predicates())
        && Objects.equals(a.transform(), b.transform())
        && a.typeCount() == b.typeCount()
        && IntStream.range(0, a.typeCount()).allMatch(i -> a.type(i) == b.type(i))
        && a.childCount() == b.childCount()
        && IntStream.range(0, a.childCount()).allMatch(i -> isSame(a.child(i), b.child(i)));
  }

  /** For each node of an entry, the first node with the same {@code $name}. */
  private static List<Integer> namesOf(PatternEntry entry) {
    List<String> names = Stream.concat(names(entry.source()), names(entry.result())).toList();
    return names.stream().map(names::indexOf).toList();
  }

  private static Stream<String> names(PatternNode node) {
    return Stream.concat(
        Stream.of(Objects.requireNonNullElse(node.name(), "")),
        node.children().stream().flatMap(TwinEntries::names));
  }
}
