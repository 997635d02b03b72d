package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.session.Results;
import dev.tdlens.server.lsp.session.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Reaches into a snapshot whose table has been waited for, and refuses if it has no target. */
public final class Backends {
  private Backends() {}

  static Results results(Snapshot snapshot) {
    return snapshot.results().orElseThrow(() -> new Refusal("The analysis of this file failed."));
  }

  static MatcherTable table(Snapshot snapshot) {
    return results(snapshot)
        .analysis()
        .builtTable()
        .orElseThrow(
            () ->
                new Refusal(
                    snapshot.root().path().getFileName()
                        + " defines no Target, so it has no matcher table."));
  }

  public static Runner runner(Snapshot snapshot) {
    return new Runner(
        table(snapshot), results(snapshot).analysis().cpp().orElseThrow(), snapshot.monitor());
  }

  /** The entries of the statement at an offset. */
  static List<PatternEntry> entriesAt(Snapshot snapshot, int offset) {
    return snapshot.entriesOf(defsAt(snapshot, offset));
  }

  private static List<Def> defsAt(Snapshot snapshot, int offset) {
    return ShownPattern.statementAt(snapshot, offset).map(snapshot::madeBy).orElse(List.of());
  }

  /** The same, where there must be some. */
  static List<PatternEntry> requireEntriesAt(Snapshot snapshot, int offset) {
    List<PatternEntry> entries = entriesAt(snapshot, offset);
    if (entries.isEmpty()) {
      throw noPattern(snapshot, offset);
    }
    return entries;
  }

  static ShownPattern patternAt(Snapshot snapshot, int offset) {
    return ShownPattern.among(defsAt(snapshot, offset), snapshot, offset)
        .orElseThrow(() -> noPattern(snapshot, offset));
  }

  private static Refusal noPattern(Snapshot snapshot, int offset) {
    Location place = new Location(snapshot.file().file(), offset, offset);
    return new Refusal("There is no pattern at " + Excerpts.place(place) + ".");
  }

  static Places places(Snapshot snapshot, Function<Path, String> display) {
    return new Places(results(snapshot).analysis().program(), display);
  }
}
