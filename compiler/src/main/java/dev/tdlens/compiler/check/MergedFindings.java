package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Collects findings. All those of one rule at one place have one cause, however often a multiclass
 * or loop expands it, and become one finding: the most severe, and of those the first def's.
 */
final class MergedFindings implements FindingLog {
  private static final int MOST_INSTANTIATIONS = 3;

  private record Cause(String code, Object shared) {}

  private record Instance(Diagnostic finding, Def def) {}

  private final List<Diagnostic> loose = new ArrayList<>();
  private final Map<Cause, List<Instance>> instances = new LinkedHashMap<>();

  @Override
  public void add(Diagnostic finding) {
    loose.add(finding);
  }

  @Override
  public void add(Diagnostic finding, Def def) {
    instances
        .computeIfAbsent(new Cause(finding.code(), finding.span()), key -> new ArrayList<>())
        .add(new Instance(finding, def));
  }

  List<Diagnostic> merged(Records records, Function<Diagnostic, Object> causeOf) {
    Comparator<Instance> order =
        Comparator.comparing((Instance instance) -> instance.finding.severity())
            .thenComparingInt(instance -> records.idOf(instance.def));
    List<Diagnostic> all = new ArrayList<>(loose);
    Map<Cause, List<Instance>> byCause = new LinkedHashMap<>();
    for (List<Instance> atOnePlace : instances.values()) {
      Diagnostic first = Collections.min(atOnePlace, order).finding;
      byCause
          .computeIfAbsent(new Cause(first.code(), causeOf.apply(first)), key -> new ArrayList<>())
          .addAll(atOnePlace);
    }
    for (List<Instance> same : byCause.values()) {
      same.sort(order);
      all.add(merge(same));
    }
    return List.copyOf(all);
  }

  private static Diagnostic merge(List<Instance> same) {
    Diagnostic first = same.get(0).finding;
    Set<Def> defs = new LinkedHashSet<>();
    Set<Span> instantiations = new LinkedHashSet<>();
    for (Instance instance : same) {
      defs.add(instance.def);
      Span outermost = instance.def.locations().get(instance.def.locations().size() - 1);
      if (instantiations.size() < MOST_INSTANTIATIONS
          && !outermost.anchor().equals(first.span().anchor())) {
        instantiations.add(outermost);
      }
    }
    List<Diagnostic.Related> related = new ArrayList<>(first.related());
    instantiations.forEach(
        place -> related.add(new Diagnostic.Related("instantiated here", place)));
    String others = defs.size() == 1 ? "" : " This affects " + defs.size() + " records.";
    return new Diagnostic(
        first.code(),
        first.severity(),
        first.message() + others,
        first.span(),
        List.copyOf(related),
        first.fixes(),
        first.evidence(),
        first.stops());
  }
}
