package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Markup;
import java.util.ArrayList;
import java.util.List;

/** Writes an entry's rows of the matcher table, and a line for each of a few other entries. */
record RowsHover(Card card, MatcherTable table) {
  private static final int ROWS = 14;
  private static final int OTHERS = 4;
  private static final int WIDTH = 100;

  void write(PatternEntry entry, List<PatternEntry> all) {
    rows(entry, card.in(Card.Section.ROWS));
    List<PatternEntry> others = all.stream().filter(other -> other != entry).toList();
    List<Markup.Phrase> lines =
        new ArrayList<>(others.stream().limit(OTHERS).map(this::brief).toList());
    if (others.size() > OTHERS) {
      lines.add(card.phrase().text("and " + (others.size() - OTHERS) + " more"));
    }
    card.in(Card.Section.OTHER_ENTRIES).lines(lines);
  }

  private void rows(PatternEntry entry, Markup out) {
    List<Row> ends = table.endsOf(entry);
    if (ends.isEmpty()) {
      out.text("It has no rows of its own: an earlier pattern has exactly the same.");
      return;
    }
    List<Row> path = ends.get(0).path();
    if (card.hasPanels()) {
      out.lines(Excerpts.elide(path, ROWS, this::linked, more -> card.phrase().text(more)));
    } else {
      out.code(
          "cpp",
          String.join(
              "\n",
              Excerpts.elide(
                  path,
                  ROWS,
                  row -> "/*" + row.offset() + "*/ " + code(row),
                  more -> "// " + more)));
    }
    boolean partial = card.snapshot().results().orElseThrow().analysis().mayLackEntries();
    out.text(
        partial
            ? "The table may lack entries, so its offsets cannot be trusted."
            : "The offsets are those of " + table.encoding() + ".");
  }

  private Markup.Phrase linked(Row row) {
    return card.offset(card.phrase(), row).text(" ").code(code(row));
  }

  private static String code(Row row) {
    return Excerpts.shorten(row.code() + (row.comment().isEmpty() ? "" : " // " + row.comment()));
  }

  private Markup.Phrase brief(PatternEntry entry) {
    Markup.Phrase line = card.phrase();
    table.endsOf(entry).stream().findFirst().ifPresent(end -> card.offset(line, end).text(" "));
    return line.code(Excerpts.shorten(entry.toString(), WIDTH));
  }
}
