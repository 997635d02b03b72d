package dev.tdlens.compiler.render;

import dev.tdlens.compiler.check.meaning.LessonPlaces;
import dev.tdlens.compiler.isel.meaning.Proof;
import dev.tdlens.compiler.isel.meaning.Prover;
import dev.tdlens.compiler.isel.meaning.TreeText;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The verdicts on all patterns of a root, and what they add up to.
 *
 * @param verdicts one for each def that has a pattern, in the order of the defs
 */
public record ProofReport(List<Prover.Judged> verdicts) {
  private static final int MOST_MISSING = 8;

  /** How many patterns have each verdict. */
  public Map<Proof.Kind, Integer> counts() {
    Map<Proof.Kind, Integer> counts = new EnumMap<>(Proof.Kind.class);
    for (Proof.Kind kind : Proof.Kind.values()) {
      counts.put(kind, (int) verdicts.stream().filter(each -> each.proof().kind() == kind).count());
    }
    return counts;
  }

  /** The nodes and instructions whose unknown meanings hold up the most patterns, with how many. */
  public Map<String, Integer> mostMissed() {
    Map<String, Integer> all = new TreeMap<>();
    verdicts.stream()
        .map(each -> each.proof().missing())
        .filter(Objects::nonNull)
        .forEach(name -> all.merge(name, 1, Integer::sum));
    Map<String, Integer> most = new LinkedHashMap<>();
    all.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(MOST_MISSING)
        .forEach(each -> most.put(each.getKey(), each.getValue()));
    return most;
  }

  /** A line for each pattern, the refuted ones last and with their grounds, and then the sums. */
  public String text(Places places) {
    StringBuilder out = new StringBuilder();
    List<Prover.Judged> ordered = new ArrayList<>(verdicts);
    ordered.sort(Comparator.comparing(each -> each.proof().kind() == Proof.Kind.REFUTED));
    for (Prover.Judged each : ordered) {
      PatternEntry entry = each.entry();
      out.append(
          "%s: %s -> %s: %s\n"
              .formatted(
                  places.of(Places.spanOf(entry)),
                  TreeText.of(entry.source()),
                  TreeText.of(entry.result()),
                  each.proof().describe()));
      if (each.proof().kind() == Proof.Kind.REFUTED) {
        each.proof().lessons().stream()
            .map(lesson -> "  " + places.after(lesson.statement(), LessonPlaces.of(lesson)) + "\n")
            .distinct()
            .forEach(out::append);
      }
    }
    out.append("\n").append(verdicts.size()).append(" patterns\n");
    counts().forEach((kind, count) -> out.append("%7s %s\n".formatted(count, kind.label())));
    Map<String, Integer> missed = mostMissed();
    if (!missed.isEmpty()) {
      out.append("\nA '// tdlens: means(EXPR)' comment on these would let the most be checked:\n");
      missed.forEach((name, count) -> out.append("%7s %s\n".formatted(count, name)));
    }
    return out.toString();
  }
}
