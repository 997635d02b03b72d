package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.lsp.index.FileIndex;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.workspace.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The one pattern that speaks for a statement, in its hover and in the run panel alike.
 *
 * @param evidence what the replay of a finding about it runs
 */
public record ShownPattern(Def def, Optional<Diagnostic.Evidence> evidence) {
  /** Of some defs, the copy that a finding is about, or else the first that can be selected. */
  public static Optional<ShownPattern> among(List<Def> defs, Snapshot snapshot, int offset) {
    List<Def> patterns = defs.stream().filter(def -> !entries(def, snapshot).isEmpty()).toList();
    Optional<Location> statement = statementAt(snapshot, offset).map(snapshot.file()::extent);
    Predicate<Finding> elsewhere =
        finding ->
            snapshot
                .now(finding.location())
                .flatMap(at -> statement.filter(here -> here.contains(at)))
                .isEmpty();
    Map<List<Span>, List<Def>> byPlace =
        patterns.stream().collect(Collectors.groupingBy(Def::locations));
    return snapshot.findings().stream()
        .filter(finding -> byPlace.containsKey(finding.blame().locations()))
        .sorted(
            Comparator.comparing(elsewhere::test)
                .thenComparing(Finding::severity)
                .thenComparing(finding -> finding.evidence() == null))
        .flatMap(
            finding ->
                byPlace.getOrDefault(finding.blame().locations(), List.of()).stream()
                    .filter(
                        def ->
                            PatternPlaces.keyOf(entries(def, snapshot).get(0))
                                .equals(finding.blame().record()))
                    .map(def -> new ShownPattern(def, Optional.ofNullable(finding.evidence()))))
        .findFirst()
        .or(
            () ->
                firstLive(patterns, snapshot).map(def -> new ShownPattern(def, Optional.empty())));
  }

  private static Optional<Def> firstLive(List<Def> patterns, Snapshot snapshot) {
    Optional<DeadEntries> dead = snapshot.results().flatMap(last -> last.analysis().dead());
    return patterns.stream()
        .filter(def -> dead.flatMap(all -> all.ofAll(entries(def, snapshot))).isEmpty())
        .findFirst()
        .or(() -> patterns.stream().findFirst());
  }

  private static List<PatternEntry> entries(Def def, Snapshot snapshot) {
    return snapshot.entriesOf(List.of(def));
  }

  /**
   * The statement that the user means by an offset: a def around it or starting on its line, else a
   * block that opens on that line. The blank space within a block means nothing.
   */
  static Optional<Statement> statementAt(Snapshot snapshot, int offset) {
    FileIndex index = snapshot.file();
    SourceFile file = index.file();
    int line = file.lineOf(offset);
    int indent = file.lineText(line).length() - file.lineText(line).stripLeading().length();
    List<Statement> near =
        IntStream.of(offset, file.offsetOf(line, indent))
            .mapToObj(index::statementAt)
            .flatMap(Optional::stream)
            .toList();
    return near.stream()
        .filter(each -> each instanceof Statement.DefDecl || each instanceof Statement.Defm)
        .findFirst()
        .or(
            () ->
                near.stream()
                    .filter(each -> file.lineOf(index.locate(each.span()).start()) == line)
                    .findFirst());
  }

  /** It needs the table. */
  public Sample sample(Snapshot snapshot) {
    return evidence
        .<Sample>map(input -> new Sample.Found(entries(def, snapshot).get(0), input))
        .orElseGet(() -> Backends.runner(snapshot).sample(def));
  }
}
