package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.replay.RecordedExample;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Run;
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

  private PatternReports() {}

  public static String rows(Snapshot snapshot, int offset) {
    MatcherTable table = Backends.table(snapshot);
    Set<Row> rows = new TreeSet<>(Comparator.comparingInt(Row::index));
    List<PatternEntry> entries = Backends.requireEntriesAt(snapshot, offset);
    entries.stream()
        .limit(MOST_LISTED)
        .flatMap(entry -> table.endsOf(entry).stream())
        .forEach(end -> rows.addAll(end.path()));
    return heading(entries)
        + rows.stream().map(row -> row.listing() + "\n").collect(Collectors.joining());
  }

  public static String runs(Snapshot snapshot, int offset) {
    Runner runner = Backends.runner(snapshot);
    Places places = Backends.places(snapshot, path -> String.valueOf(path.getFileName()));
    ShownPattern shown = Backends.patternAt(snapshot, offset);
    Sample sample = shown.sample(snapshot);
    if (!(sample instanceof Sample.Found found)) {
      return "There is no sample: " + ((Sample.Unavailable) sample).reason() + ".\n";
    }
    Run run = runner.run(Request.of(found.input()), List.of(shown.def()));
    return "// %s\n// %s.\n// %s\n\n%s"
        .formatted(
            places.of(found.entry()),
            run.headline().title(),
            found.input().dag(),
            RunText.of(run, places));
  }

  public static String example(Snapshot snapshot, int offset) {
    RecordedExample example = new RecordedRuns(snapshot).exampleAt(offset);
    Run run = Backends.runner(snapshot).run(example.request(), List.of(example.pattern()));
    Places places = Backends.places(snapshot, path -> String.valueOf(path.getFileName()));
    return "// %s\n// %s.\n\n%s"
        .formatted(example.origin(), run.headline().title(), RunText.of(run, places));
  }

  private static String heading(List<PatternEntry> entries) {
    String share = entries.size() > MOST_LISTED ? "the first " + MOST_LISTED + " of " : "";
    return "// The rows of " + share + Excerpts.count(entries.size(), "entry", "entries") + "\n";
  }
}
