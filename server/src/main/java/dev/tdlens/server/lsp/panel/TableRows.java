package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Serves the matcher table in pages, with links between its rows and the source. */
public record TableRows(Editor editor, Snapshot snapshot) {
  private static final int MOST = 2_000;

  /**
   * Some rows of the table of one generation of a root.
   *
   * @param partial whether the table may lack entries, so that its offsets cannot be trusted
   */
  public record Page(
      long generation,
      int encoding,
      int bytes,
      int entries,
      int total,
      boolean partial,
      List<Line> rows) {}

  /**
   * One row.
   *
   * @param patterns how many entries pass through it
   * @param location where the first of them is written
   * @param entry what the entry selects, on its last row
   */
  public record Line(
      int index,
      int offset,
      int depth,
      String code,
      String comment,
      String meaning,
      int patterns,
      org.eclipse.lsp4j.@Nullable Location location,
      @Nullable Entry entry) {}

  /** An entry's record, and its source and result as LLVM's listing prints them. */
  public record Entry(String record, String source, String result, int complexity) {}

  public Page page(int first, int count) {
    MatcherTable table = Backends.table(snapshot);
    List<Row> rows = table.rows();
    int from = Math.max(0, Math.min(first, rows.size()));
    int to = Math.min(rows.size(), from + Math.max(0, Math.min(count, MOST)));
    return new Page(
        Backends.results(snapshot).generation(),
        table.encoding().major(),
        table.size(),
        table.entryCount(),
        rows.size(),
        Backends.results(snapshot).analysis().mayLackEntries(),
        rows.subList(from, to).stream().map(this::line).toList());
  }

  public Optional<Line> atOffset(int offset) {
    return Backends.table(snapshot).rowAt(offset).map(this::line);
  }

  /** The last row of each entry that the statement at an offset makes. */
  public List<Line> atPosition(int offset) {
    MatcherTable table = Backends.table(snapshot);
    return Backends.entriesAt(snapshot, offset).stream()
        .flatMap(entry -> table.endsOf(entry).stream())
        .limit(MOST)
        .map(this::line)
        .toList();
  }

  private Line line(Row row) {
    List<Row> ends = row.ends();
    Optional<Location> place = ends.stream().findFirst().flatMap(Row::entry).flatMap(this::placeOf);
    return new Line(
        row.index(),
        row.offset(),
        row.depth(),
        row.code(),
        row.comment(),
        row.meaning(),
        ends.size(),
        place.map(editor::link).orElse(null),
        row.entry().map(entry -> entry(entry, row.table())).orElse(null));
  }

  /** The outermost statement that made it, from which {@link #atPosition} leads back. */
  private Optional<Location> placeOf(PatternEntry entry) {
    List<Span> spans = entry.def().locations();
    return snapshot.now(spans.get(spans.size() - 1));
  }

  private static Entry entry(PatternEntry entry, MatcherTable table) {
    return new Entry(
        table.patterns().target().records().nameOf(entry.def()),
        table.patterns().print(entry.source()),
        table.patterns().print(entry.result()),
        entry.priority().complexity());
  }
}
