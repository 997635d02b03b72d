package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.render.Places;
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
   * @param defm the outermost statement that made that one, if it is another
   * @param cases those of a switch, on its first row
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
      org.eclipse.lsp4j.@Nullable Location defm,
      @Nullable List<SwitchCase> cases,
      @Nullable Anchor anchor,
      @Nullable Entry entry) {}

  /** One case of a switch, and where its rows start. */
  public record SwitchCase(String label, int offset) {}

  /** Names a row across edits: by an entry that needs it, and how many rows that has after it. */
  public record Anchor(String entry, int before) {}

  /**
   * An entry's record if its author named it, and its source and result as LLVM's listing prints
   * them.
   */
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

  public Optional<Line> atAnchor(Anchor anchor) {
    MatcherTable table = Backends.table(snapshot);
    return Optional.ofNullable(anchor.entry())
        .flatMap(new EntryNames(table.patterns())::find)
        .flatMap(entry -> table.endsOf(entry).stream().findFirst())
        .map(Row::path)
        .map(path -> line(path.get(Math.max(0, path.size() - 1 - Math.max(0, anchor.before())))));
  }

  private Line line(Row row) {
    List<Row> ends = row.ends();
    Optional<Row> end = ends.stream().findFirst();
    Optional<PatternEntry> first = end.flatMap(Row::entry);
    List<SwitchCase> cases =
        row.cases().stream().map(each -> new SwitchCase(each.caseLabel(), each.offset())).toList();
    return new Line(
        row.index(),
        row.offset(),
        row.depth(),
        row.code(),
        row.comment(),
        row.explanation(),
        ends.size(),
        link(first.map(Places::spanOf)),
        link(first.flatMap(TableRows::defmOf)),
        cases.isEmpty() ? null : cases,
        end.map(last -> anchor(row, last)).orElse(null),
        row.entry().map(entry -> entry(entry, row.table())).orElse(null));
  }

  private org.eclipse.lsp4j.@Nullable Location link(Optional<Span> span) {
    return span.flatMap(snapshot::now).map(editor::link).orElse(null);
  }

  private static Optional<Span> defmOf(PatternEntry entry) {
    List<Span> spans = entry.def().locations();
    return spans.stream().skip(Math.max(1, spans.size() - 1)).findFirst();
  }

  private static Anchor anchor(Row row, Row end) {
    List<Row> path = end.path();
    return new Anchor(
        new EntryNames(row.table().patterns()).of(end.entry().orElseThrow()),
        path.size() - 1 - path.indexOf(row));
  }

  private static Entry entry(PatternEntry entry, MatcherTable table) {
    return new Entry(
        entry.def().hasOwnName() ? entry.def().name() : "",
        table.patterns().print(entry.source()),
        table.patterns().print(entry.result()),
        entry.priority().complexity());
  }
}
