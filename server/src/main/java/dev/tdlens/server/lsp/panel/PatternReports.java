package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.render.RunText;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the code lenses show, as plain text, in an editor that has no panels. */
public final class PatternReports {
  private static final int MOST_LISTED = 200;
  private static final int MOST_RUN = 5;

  private PatternReports() {}

  public static String rows(Snapshot snapshot, int offset) {
    MatcherTable table = Backends.table(snapshot);
    Set<Row> rows = new TreeSet<>(Comparator.comparingInt(Row::index));
    List<PatternEntry> entries = Backends.requireEntriesAt(snapshot, offset);
    entries.stream()
        .limit(MOST_LISTED)
        .flatMap(entry -> table.endsOf(entry).stream())
        .forEach(end -> rows.addAll(end.path()));
    return heading("The rows", entries, MOST_LISTED)
        + rows.stream().map(row -> row.listing() + "\n").collect(Collectors.joining());
  }

  public static String runs(Snapshot snapshot, int offset) {
    Runner runner = Backends.runner(snapshot);
    Places places = Backends.places(snapshot, path -> String.valueOf(path.getFileName()));
    List<PatternEntry> entries = Backends.requireEntriesAt(snapshot, offset);
    StringBuilder out = new StringBuilder(heading("Sample runs", entries, MOST_RUN));
    for (PatternEntry entry : entries.subList(0, Math.min(MOST_RUN, entries.size()))) {
      Sample sample = runner.sample(entry);
      out.append("\n// ").append(places.of(entry)).append('\n');
      out.append(
          sample instanceof Sample.Selected selected
              ? RunText.of(selected.run(), places)
              : "There is no sample: " + ((Sample.Unavailable) sample).reason() + ".\n");
    }
    return out.toString();
  }

  private static String heading(String title, List<PatternEntry> entries, int most) {
    String share = entries.size() > most ? "the first " + most + " of " : "";
    return "// "
        + title
        + " of "
        + share
        + Excerpts.count(entries.size(), "entry", "entries")
        + "\n";
  }
}
