package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The types that inference gave the nodes of some defs' patterns, by where they are written. */
final class InferredTypes {
  private final Snapshot snapshot;
  private final Map<Span, Set<String>> types = new LinkedHashMap<>();

  private final IdentityHashMap<TypeSet, String> printed = new IdentityHashMap<>();

  private InferredTypes(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Each place has every type that it takes, in any record, hardware mode or alternative. */
  static Map<Location, Set<String>> of(List<Def> defs, Snapshot snapshot) {
    InferredTypes found = new InferredTypes(snapshot);
    for (PatternEntry entry : snapshot.entriesOf(defs)) {
      if (entry.variant() == 0) {
        found.add(entry.source(), null);
        if (!entry.def().isA("Instruction")) {
          found.add(entry.result(), null);
        }
      }
    }
    return found.located();
  }

  /** The types of the innermost node that holds a place. */
  static Optional<String> at(Location name, List<Def> defs, Snapshot snapshot) {
    return of(defs, snapshot).entrySet().stream()
        .filter(node -> node.getKey().contains(name))
        .min(Comparator.comparingInt(node -> node.getKey().end() - node.getKey().start()))
        .map(node -> String.join(" or ", node.getValue()));
  }

  /** Drops the braces that LLVM's notation puts around a type that is the same in every mode. */
  private static String plainTypes(String printed) {
    return printed.replaceAll("\\{ (?:\\*|m\\d+):\\[(\\w+)] }", "$1");
  }

  /** All the nodes that a fragment brings in have its place; only the topmost speaks for it. */
  private void add(PatternNode node, @Nullable Span above) {
    if (node.typeCount() > 0 && !node.span().equals(above)) {
      String type =
          IntStream.range(0, node.typeCount())
              .mapToObj(
                  i -> printed.computeIfAbsent(node.typeSet(i), set -> plainTypes(set.toString())))
              .collect(Collectors.joining(", "));
      types.computeIfAbsent(node.span(), unused -> new LinkedHashSet<>()).add(type);
    }
    node.children().forEach(child -> add(child, node.span()));
  }

  private Map<Location, Set<String>> located() {
    Map<Location, Set<String>> located = new LinkedHashMap<>();
    types.forEach(
        (span, names) -> snapshot.now(span).ifPresent(place -> located.put(place, names)));
    return located;
  }
}
