package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The feature sets of a target's processors. Many features come only together although neither
 * implies the other, and an {@code info} finding on a mix that no chip has is noise. A warning
 * never rests on this, since {@code -mattr} can make any mix. Any thread may use it.
 */
public final class Processors {
  private record Doubt(Condition premise, Condition mishap) {}

  private final List<Def> defs;
  private final List<Feature> features;
  private final Map<Doubt, Boolean> answers = new ConcurrentHashMap<>();
  private @Nullable Set<Set<String>> featureSets;

  Processors(List<Def> defs, List<Feature> features) {
    this.defs = defs;
    this.features = features;
  }

  /**
   * Whether some processors meet a premise that others may not, and none of them surely has a
   * mishap.
   */
  public boolean ruleOut(Condition mishap, Condition premise) {
    return !premise.isTrue() && answers.computeIfAbsent(new Doubt(premise, mishap), this::answer);
  }

  private boolean answer(Doubt doubt) {
    boolean met = false;
    for (Set<String> on : featureSets()) {
      if (!given(on, doubt.premise).isFalse()) {
        if (!given(on, doubt.mishap).surely().isFalse()) {
          return false;
        }
        met = true;
      }
    }
    return met;
  }

  private static Condition given(Set<String> on, Condition condition) {
    return condition.given(Proposition.Kind.FEATURE, feature -> on.contains(feature.name()));
  }

  private synchronized Set<Set<String>> featureSets() {
    if (featureSets == null) {
      Map<Def, Feature> byDef =
          features.stream().collect(Collectors.toMap(Feature::def, feature -> feature));
      featureSets = new LinkedHashSet<>();
      for (Def processor : defs) {
        if (processor.find("Features") instanceof ListValue listed) {
          featureSets.add(closure(listed, byDef));
        }
      }
    }
    return featureSets;
  }

  private static Set<String> closure(ListValue listed, Map<Def, Feature> byDef) {
    Set<String> on = new HashSet<>();
    for (Object element : listed.elements()) {
      Feature feature = element instanceof Def def ? byDef.get(def) : null;
      if (feature != null) {
        feature.implied().forEach(implied -> on.add(implied.string("Name")));
      }
    }
    return on;
  }
}
