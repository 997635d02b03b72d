package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Collects what the rules report: for each rule, place, def and cause the most severe finding,
 * however many entries the def has.
 */
final class CollectedFindings implements FindingLog {
  private record Site(String code, Span span, Def def, String cause) {}

  private static final Pattern NUMBERED_NAME =
      Pattern.compile("\\b" + Records.ANONYMOUS_PREFIX + "[0-9]\\w*");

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
        (old, next) -> next.severity().compareTo(old.severity()) < 0 ? next : old);
  }

  /** All findings, each blamed on its def: the most severe first, and then as they are defined. */
  List<Diagnostic> list(PatternSet patterns) {
    Records records = patterns.target().records();
    List<Diagnostic> all = new ArrayList<>();
    loose.forEach(each -> all.add(withoutNumberedNames(each, records)));
    onDefs.entrySet().stream()
        .sorted(
            Comparator.comparing((Map.Entry<Site, Diagnostic> each) -> each.getValue().severity())
                .thenComparingInt(each -> records.idOf(each.getKey().def)))
        .forEach(
            each ->
                all.add(
                    blamed(
                        withoutNumberedNames(each.getValue(), records),
                        each.getKey().def,
                        patterns)));
    return all;
  }

  private static Diagnostic blamed(Diagnostic finding, Def def, PatternSet patterns) {
    String name = def.hasOwnName() ? def.name() : null;
    List<PatternEntry> entries = patterns.entriesOf(def);
    String key =
        entries.isEmpty() ? new StableNames().nameOf(def) : PatternPlaces.keyOf(entries.get(0));
    Blame blame = finding.blame();
    Diagnostic.Related shownBy =
        blame.cause() == null || finding.related().isEmpty() ? null : finding.related().get(0);
    return finding.with(
        new Blame(key, name, def.locations(), blame.cause(), blame.causeKey(), shownBy));
  }

  /** An anonymous {@code defm} numbers the names of its defs, which no reader can look up. */
  private static Diagnostic withoutNumberedNames(Diagnostic finding, Records records) {
    return finding.reworded(
        text ->
            !text.contains(Records.ANONYMOUS_PREFIX)
                ? text
                : NUMBERED_NAME.matcher(text).replaceAll(name -> labelOf(name.group(), records)));
  }

  private static String labelOf(String name, Records records) {
    Def def = records.find(name);
    return Matcher.quoteReplacement(def == null ? "an unnamed record" : def.label());
  }
}
