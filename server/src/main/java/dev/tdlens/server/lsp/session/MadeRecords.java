package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The defs that the {@code def} and {@code defm} statements of one file made, by position. */
final class MadeRecords {
  private static final Pattern KEYWORD = Pattern.compile("defm?\\b");

  private final Records records;
  private final NavigableMap<Integer, List<Def>> byOffset = new TreeMap<>();

  MadeRecords(Analysis analysis, Path file) {
    this.records = analysis.records();
    IdentityHashMap<Span, List<Def>> bySpan = new IdentityHashMap<>();
    for (Def def : records.all()) {
      for (Span span : def.locations()) {
        // Paths keep their hashes, and comparing those first spares the walk along a shared folder.
        Path path = span.anchor().path();
        if (path.hashCode() == file.hashCode() && path.equals(file)) {
          bySpan.computeIfAbsent(span, unused -> new ArrayList<>()).add(def);
        }
      }
    }
    bySpan.forEach(
        (span, defs) -> {
          Location place = analysis.program().locate(span);
          if (span != defs.get(0).span() || KEYWORD.matcher(place.text()).lookingAt()) {
            byOffset.computeIfAbsent(place.start(), unused -> new ArrayList<>()).addAll(defs);
          }
        });
  }

  /** In the order of their making. */
  List<Def> between(int start, int end) {
    return byOffset.subMap(start, Math.max(start, end)).values().stream()
        .flatMap(List::stream)
        .distinct()
        .sorted(Comparator.comparingInt(records::idOf))
        .toList();
  }
}
