package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import java.util.List;
import java.util.Optional;

/** Gives entries names that a panel can hold on to, since they outlast edits elsewhere. */
record EntryNames(PatternSet patterns) {
  String of(PatternEntry entry) {
    return Roots.of(entry.source()) + "\n" + patterns.keyOf(entry);
  }

  Optional<PatternEntry> find(String name) {
    String root = name.lines().findFirst().orElse("");
    return patterns.entriesByRoot().getOrDefault(root, List.of()).stream()
        .filter(entry -> of(entry).equals(name))
        .findFirst();
  }
}
