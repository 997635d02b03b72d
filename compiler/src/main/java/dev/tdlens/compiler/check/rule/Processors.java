package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.StringValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The feature sets of a target's processors. Many features come only together although neither
 * implies the other, and an {@code info} finding on a mix that no chip has is noise. A warning
 * never rests on this, since {@code -mattr} can make any mix. Any thread may use it.
 */
public final class Processors {
  /**
   * A subtarget that someone would compile for.
   *
   * @param processor its {@code -mcpu} name; empty if the target has no processor to go by
   * @param added the features that {@code -mattr} adds, with all that they imply
   */
  public record Chip(String processor, Set<String> features, Set<String> added) {}

  private record Doubt(Condition premise, Condition mishap) {}

  private final List<Chip> chips = new ArrayList<>();
  private final Set<String> listed = new HashSet<>();
  private final Conditions conditions;
  private final Map<Condition, List<Chip>> meeting = new ConcurrentHashMap<>();
  private final Map<Doubt, Optional<Chip>> witnesses = new ConcurrentHashMap<>();

  Processors(List<Def> defs, List<Feature> features, Conditions conditions) {
    this.conditions = conditions;
    Map<Def, Feature> byDef =
        features.stream().collect(Collectors.toMap(Feature::def, feature -> feature));
    Set<Set<String>> seen = new HashSet<>();
    for (Def processor : defs) {
      if (processor.find("Features") instanceof ListValue own
          && processor.find("Name") instanceof StringValue name) {
        Set<String> on = closure(own, byDef);
        if (seen.add(on)) {
          chips.add(new Chip(name.value(), on, Set.of()));
          listed.addAll(on);
        }
      }
    }
  }

  private static Set<String> closure(ListValue own, Map<Def, Feature> byDef) {
    Set<String> on = new HashSet<>();
    for (Object element : own.elements()) {
      Feature feature = element instanceof Def def ? byDef.get(def) : null;
      if (feature != null) {
        feature.implied().forEach(implied -> on.add(implied.string("Name")));
      }
    }
    return on;
  }

  /**
   * A likely subtarget among those that meet a premise, on which a mishap occurs. If no processor
   * has any features, every mix is as likely as another.
   */
  public Optional<Chip> witness(Condition mishap, Condition premise) {
    if (listed.isEmpty()) {
      return conditions
          .sample(mishap)
          .map(choice -> Set.copyOf(choice.features()))
          .map(features -> new Chip("", features, features));
    }
    return witnesses.computeIfAbsent(
        new Doubt(premise, mishap),
        doubt ->
            meeting.computeIfAbsent(premise, this::chipsMeeting).stream()
                .filter(chip -> suffers(chip.features, mishap))
                .findFirst());
  }

  /** The options of {@code llc} that choose a chip, as the end of a sentence; empty for none. */
  public String instance(Chip chip) {
    List<String> options = new ArrayList<>();
    if (!chip.processor.isEmpty()) {
      options.add("-mcpu=" + chip.processor);
    }
    List<String> added =
        conditions
            .generators(
                chip.processor.isEmpty() || chip.added.isEmpty() ? chip.added : chip.features)
            .stream()
            .filter(chip.added::contains)
            .toList();
    if (!added.isEmpty()) {
      options.add("-mattr=+" + String.join(",+", added));
    }
    return options.isEmpty() ? "" : ", for instance with " + String.join(" ", options);
  }

  /** The subtarget's C++ may switch features on and off, which must not make a difference. */
  private boolean suffers(Set<String> on, Condition mishap) {
    return isSure(mishap, on::contains)
        && mishap.atoms().stream()
            .map(Proposition::name)
            .filter(name -> conditions.maySwitch(name, !on.contains(name)))
            .allMatch(name -> isSure(mishap, other -> on.contains(other) != other.equals(name)));
  }

  private static boolean isSure(Condition condition, Predicate<String> on) {
    return condition.given(Proposition.Kind.FEATURE, atom -> on.test(atom.name())).isTrue();
  }

  /**
   * The processors that meet a premise. If none does, the smallest ones that meet it once they get
   * features which no processor has, since those are optional extensions or modes.
   */
  private List<Chip> chipsMeeting(Condition premise) {
    Condition possible = premise.without(Proposition.Kind.FRESH).without(Proposition.Kind.OPAQUE);
    List<Chip> met =
        chips.stream().filter(chip -> isSure(possible, chip.features::contains)).toList();
    if (!met.isEmpty() || possible.isFalse()) {
      return met;
    }
    List<Chip> extended =
        chips.stream()
            .flatMap(chip -> extended(chip, possible).stream())
            .filter(chip -> Collections.disjoint(chip.added, listed))
            .toList();
    int least = extended.stream().mapToInt(chip -> chip.features.size()).min().orElse(0);
    return extended.stream().filter(chip -> chip.features.size() == least).toList();
  }

  private static Optional<Chip> extended(Chip chip, Condition premise) {
    Set<String> added = new HashSet<>();
    premise
        .example(atom -> chip.features.contains(atom.name()))
        .forEach(
            (atom, on) -> {
              if (on && !chip.features.contains(atom.name())) {
                added.add(atom.name());
              }
            });
    Set<String> all = new HashSet<>(chip.features);
    all.addAll(added);
    return isSure(premise, all::contains)
        ? Optional.of(new Chip(chip.processor, all, added))
        : Optional.empty();
  }
}
