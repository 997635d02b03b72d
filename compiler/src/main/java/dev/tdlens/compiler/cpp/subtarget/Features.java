package dev.tdlens.compiler.cpp.subtarget;

import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Logic;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A target's features as conditions. A feature is on where its own atom and those of all that it
 * implies hold, so every implication follows without further axioms.
 */
public final class Features {
  private final List<Feature> all;
  private final Map<Def, Feature> byDef = new HashMap<>();
  private final Map<String, Feature> byName = new HashMap<>();
  private final Map<String, List<Feature>> byField = new HashMap<>();
  private final Map<String, Condition> atoms = new HashMap<>();

  public Features(List<Feature> all, Logic logic) {
    this.all = all;
    for (Feature feature : all) {
      byDef.put(feature.def(), feature);
      byName.putIfAbsent(feature.name(), feature);
      byField.computeIfAbsent(feature.field(), field -> new ArrayList<>()).add(feature);
      atoms.computeIfAbsent(feature.name(), logic::feature);
    }
  }

  /** Where the feature with a {@code -mattr} name is on; empty if there is none. */
  public Optional<Condition> on(String name) {
    return Optional.ofNullable(named(name)).map(this::on);
  }

  Condition on(Feature feature) {
    Condition on = Condition.TRUE;
    for (String name : namesImpliedBy(feature)) {
      on = on.and(atoms.getOrDefault(name, Condition.TRUE));
    }
    return on;
  }

  private List<String> namesImpliedBy(Feature feature) {
    List<String> names = new ArrayList<>();
    for (Def def : feature.implied()) {
      Feature implied = byDef.get(def);
      if (implied != null) {
        names.add(implied.name());
      }
    }
    return names;
  }

  /** The feature with this {@code -mattr} name. */
  public @Nullable Feature named(String name) {
    return byName.get(name);
  }

  /** The names that are features, with all that they imply. */
  public Set<String> closure(Collection<String> names) {
    Set<String> closure = new HashSet<>();
    for (String name : names) {
      Feature feature = byName.get(name);
      if (feature != null) {
        closure.addAll(namesImpliedBy(feature));
      }
    }
    return closure;
  }

  /** The shortest sorted list whose closure holds those features that have all they imply. */
  List<String> generators(Set<String> names) {
    List<String> whole =
        names.stream().filter(name -> names.containsAll(closure(List.of(name)))).sorted().toList();
    Map<String, Integer> holders = new HashMap<>();
    whole.forEach(name -> closure(List.of(name)).forEach(it -> holders.merge(it, 1, Integer::sum)));
    List<String> kept = new ArrayList<>();
    for (String name : whole) {
      Set<String> own = closure(List.of(name));
      if (holders.getOrDefault(name, 0) > (own.contains(name) ? 1 : 0)) {
        own.forEach(it -> holders.merge(it, -1, Integer::sum));
      } else {
        kept.add(name);
      }
    }
    return kept;
  }

  /** The features that set a field of the subtarget. */
  List<Feature> setting(String field) {
    return byField.getOrDefault(field, List.of());
  }

  @Nullable Feature ofDefNamed(String name) {
    return all.stream().filter(feature -> feature.def().isNamed(name)).findFirst().orElse(null);
  }

  /** The feature that a getter such as {@code hasSSE2} is named after, if any. */
  @Nullable Feature namedLike(String getter) {
    String wanted = plain(getter.replaceFirst("^(get|can)?([hH]as|[iI]s|[uU]se)?", ""));
    Feature byValue = null;
    for (Feature feature : all) {
      if (plain(feature.name()).equals(wanted)) {
        return feature;
      } else if (byValue == null && feature.value().equalsIgnoreCase(wanted)) {
        byValue = feature;
      }
    }
    return byValue;
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(".", "");
  }

  /** What an {@code AssemblerPredicate} tests; null if it is malformed or empty. */
  public @Nullable Condition ofAssemblerTest(Value test) {
    if (test instanceof Def def) {
      Feature feature = byDef.get(def);
      return feature == null ? null : on(feature);
    }
    if (!(test instanceof DagValue dag && dag.operator() instanceof Def operator)) {
      return null;
    }
    Condition result = null;
    for (int i = 0; i < dag.size(); i++) {
      Condition operand = ofAssemblerTest(dag.argument(i));
      if (operand == null) {
        return null;
      }
      result =
          result == null
              ? operand
              : operator.isNamed("any_of") ? result.or(operand) : result.and(operand);
    }
    return result != null && operator.isNamed("not") ? result.not() : result;
  }

  /** What a string such as {@code +64bit,-e} tests; null if it names no feature. */
  @Nullable Condition ofFlags(String flags) {
    Condition result = Condition.TRUE;
    for (String flag : flags.split(",", -1)) {
      Feature feature = flag.isEmpty() ? null : byName.get(flag.substring(1));
      if (feature == null) {
        return null;
      }
      result = result.and(flag.startsWith("-") ? on(feature).not() : on(feature));
    }
    return result;
  }
}
