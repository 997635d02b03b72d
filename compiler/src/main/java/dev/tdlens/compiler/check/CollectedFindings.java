package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.StableNames;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Collects what the rules report: for each rule, place, def and cause the most severe finding,
 * however many entries the def has.
 */
final class CollectedFindings implements FindingLog {
  private record Site(String code, Span span, Def def, String cause) {}

  private static final Comparator<Diagnostic> MOST_TELLING =
      Comparator.comparing(Diagnostic::severity)
          .thenComparing(finding -> finding.evidence() == null);

  private final List<Diagnostic> loose = new ArrayList<>();
  private final Map<Site, Diagnostic> onDefs = new LinkedHashMap<>();

  @Override
  public void add(Diagnostic finding) {
    loose.add(finding);
  }

  @Override
  public void add(Diagnostic finding, Def def) {
    onDefs.merge(
        new Site(finding.code(), finding.span(), def, finding.blame().causeKey()),
        finding,
        (old, next) -> MOST_TELLING.compare(next, old) < 0 ? next : old);
  }

  /** Takes over the findings of other rules. */
  void addAll(CollectedFindings other) {
    loose.addAll(other.loose);
    onDefs.putAll(other.onDefs);
  }

  /** All findings, each blamed on its def: the most severe first, and then as they are defined. */
  List<Diagnostic> list(PatternSet patterns, Function<PatternEntry, String> keyOf) {
    Records records = patterns.target().records();
    List<Diagnostic> all = new ArrayList<>(loose);
    onDefs.entrySet().stream()
        .sorted(
            Comparator.comparing((Map.Entry<Site, Diagnostic> each) -> each.getValue().severity())
                .thenComparingInt(each -> records.idOf(each.getKey().def)))
        .forEach(each -> all.add(blamed(each.getValue(), each.getKey().def, patterns, keyOf)));
    return all;
  }

  private static Diagnostic blamed(
      Diagnostic finding, Def def, PatternSet patterns, Function<PatternEntry, String> keyOf) {
    String name = def.hasOwnName() ? def.name() : null;
    List<PatternEntry> entries = patterns.entriesOf(def);
    String key = entries.isEmpty() ? new StableNames().nameOf(def) : keyOf.apply(entries.get(0));
    Blame blame = finding.blame();
    Span shownBy =
        blame.cause() == null || finding.related().isEmpty()
            ? null
            : finding.related().get(0).span();
    return finding.with(
        new Blame(key, name, def.locations(), blame.cause(), blame.causeKey(), shownBy));
  }
}
