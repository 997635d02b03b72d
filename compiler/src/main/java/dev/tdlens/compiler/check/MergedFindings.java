package dev.tdlens.compiler.check;

import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The findings that have one cause, as a user sees them. A rule reports each record by itself, so
 * that an allow comment or a baseline can take single records out before the rest are merged.
 *
 * @param whole stands at the first record's place, and lists the other records and places
 * @param elsewhere a finding for each of the other places, with its own words and fixes
 */
public record MergedFindings(Diagnostic whole, List<Diagnostic> elsewhere) {
  private static final int MOST_INSTANTIATIONS = 3;
  private static final int MOST_NAMES = 4;

  /** Merges findings by cause. The first of each cause speaks for the rest. */
  public static List<MergedFindings> of(List<Diagnostic> findings) {
    return grouped(findings, MergedFindings::causeOf).stream().map(MergedFindings::merge).toList();
  }

  /**
   * Equal for the findings that are accepted together. That is so only for the records in which one
   * list of predicates replaces one other, since those differ in nothing that matters.
   */
  public static Object decisionOn(Diagnostic finding) {
    return finding.code().equals("predicates-overridden") && finding.related().size() > 1
        ? finding.related()
        : finding;
  }

  private static Object causeOf(Diagnostic finding) {
    Blame blame = finding.blame();
    if (blame.locations().isEmpty()) {
      return finding;
    }
    // What is info for a reason of its own is not listed under a warning.
    return blame.cause() == null
        ? List.of(finding.code(), finding.span(), blame.causeKey())
        : List.of(finding.code(), blame.cause(), finding.severity());
  }

  private static Collection<List<Diagnostic>> grouped(
      List<Diagnostic> findings, Function<Diagnostic, Object> key) {
    Map<Object, List<Diagnostic>> groups =
        findings.stream()
            .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    return groups.values();
  }

  private static MergedFindings merge(List<Diagnostic> same) {
    List<List<Diagnostic>> places = new ArrayList<>(grouped(same, Diagnostic::span));
    Diagnostic whole = atOnePlace(places.remove(0)).saying(extent(same));
    List<Diagnostic> elsewhere = new ArrayList<>();
    List<Diagnostic.Related> affected = new ArrayList<>();
    for (List<Diagnostic> others : places) {
      String name = others.get(0).blame().name();
      String note = "it also affects " + (name == null ? "this pattern" : "'" + name + "'");
      affected.add(new Diagnostic.Related(note, others.get(0).span()));
      elsewhere.add(atOnePlace(others).saying(extent(others)));
    }
    return new MergedFindings(whole.withRelated(affected), elsewhere);
  }

  /** The first finding, also pointing at some of the {@code defm}s that expand its line. */
  private static Diagnostic atOnePlace(List<Diagnostic> same) {
    Diagnostic first = same.get(0);
    List<Span> instantiations =
        same.stream()
            .map(finding -> finding.blame().locations())
            .filter(locations -> !locations.isEmpty())
            .map(locations -> locations.get(locations.size() - 1))
            .filter(outermost -> !outermost.anchor().equals(first.span().anchor()))
            .distinct()
            .limit(MOST_INSTANTIATIONS)
            .toList();
    return first.instantiatedAt(instantiations);
  }

  private static String extent(List<Diagnostic> same) {
    List<String> names =
        same.stream()
            .map(finding -> finding.blame().name())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    long count = names.size() + same.stream().filter(f -> f.blame().name() == null).count();
    if (count == 1 || same.get(0).blame().locations().isEmpty()) {
      return "";
    }
    String listed =
        names.stream()
            .limit(MOST_NAMES)
            .map(name -> "'" + name + "'")
            .collect(Collectors.joining(", "));
    long more = count - Math.min(names.size(), MOST_NAMES);
    return " This affects %d records%s."
        .formatted(
            count,
            names.isEmpty() ? "" : ": " + listed + (more == 0 ? "" : " and " + more + " more"));
  }
}
