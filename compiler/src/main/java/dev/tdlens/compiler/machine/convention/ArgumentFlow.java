package dev.tdlens.compiler.machine.convention;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows all arguments through the rules before one rule, to prove that none is left for it. It
 * assumes that the rule's own tests hold, and knows nothing of any other test.
 */
public final class ArgumentFlow {
  /** A test whose outcome may change on the way through the rules, such as one of the type. */
  private static final Pattern UNSTEADY =
      Pattern.compile(
          "LocVT|LocInfo|\\bState\\b(?!\\.(isVarArg|getCallingConv|getMachineFunction)\\()");

  private final Set<String> holding;
  private final Set<Def> universe;
  private final Set<Def> entered;

  /** The types that may still come, each with the registers that are then known to be taken. */
  private final Map<Def, Set<Value>> left = new HashMap<>();

  /** The types that an argument of another type may have been given. */
  private final Set<Def> made = new HashSet<>();

  private final Map<Def, ConventionRule> takers = new HashMap<>();

  private ArgumentFlow(Set<String> holding, Set<Def> universe, Set<Def> entered) {
    this.holding = holding;
    this.universe = universe;
    this.entered = entered;
  }

  /**
   * The earlier rules that together leave nothing for a rule; none if it may apply.
   *
   * @param allTypes every value type
   */
  public static List<ConventionRule> hiders(
      List<ConventionRule> earlier, ConventionRule rule, Set<Def> allTypes) {
    Set<String> holding =
        rule.tests().stream()
            .filter(test -> !UNSTEADY.matcher(test).find())
            .collect(Collectors.toSet());
    ArgumentFlow flow = new ArgumentFlow(holding, allTypes, Set.of());
    allTypes.forEach(type -> flow.left.put(type, Set.of()));
    earlier.forEach(flow::pass);
    Set<ConventionRule> hiders = new HashSet<>();
    for (Def type : rule.types() == null ? allTypes : rule.types()) {
      Set<Value> taken = flow.left.get(type);
      if (taken != null && (rule.registers().isEmpty() || !taken.containsAll(rule.registers()))) {
        return List.of();
      }
      hiders.add(flow.takers.get(type));
    }
    return earlier.stream().filter(hiders::contains).distinct().toList();
  }

  private void pass(ConventionRule rule) {
    Stream<Def> candidates = (rule.types() == null ? left.keySet() : rule.types()).stream();
    List<Def> met = candidates.filter(left::containsKey).toList();
    if (met.isEmpty()) {
      return;
    }
    Def newType = rule.newType();
    // C++ may change the argument's type and flags, and a type by mode may be any other.
    if (rule.action().isA("CCCustom") || (newType != null && newType.isA("HwModeSelect"))) {
      universe.forEach(this::make);
      return;
    }
    if (holding.containsAll(rule.tests())) {
      applySurely(rule, met);
    }
    if (newType != null) {
      make(newType);
    }
  }

  private void make(Def type) {
    left.put(type, Set.of());
    made.add(type);
  }

  private void applySurely(ConventionRule rule, List<Def> met) {
    Set<Def> passing =
        rule.alwaysPlaces() || rule.newType() != null
            ? Set.of()
            : rule.action().isA("CCDelegateTo")
                ? unplacedBy(rule.action().def("CC"), met)
                : universe;
    for (Def type : met) {
      if (!passing.contains(type)) {
        left.remove(type);
        takers.put(type, rule);
      } else if (!rule.registers().isEmpty()) {
        Set<Value> taken = new HashSet<>(left.getOrDefault(type, Set.of()));
        if (taken.addAll(rule.registers())) {
          left.put(type, taken);
          takers.put(type, rule);
        }
      }
    }
  }

  /** Those of some types that another convention may hand back. They come back unchanged. */
  private Set<Def> unplacedBy(Def callee, List<Def> types) {
    Set<Def> inside = new HashSet<>(entered);
    if (!inside.add(callee)) {
      return universe;
    }
    ArgumentFlow flow = new ArgumentFlow(holding, universe, inside);
    types.forEach(type -> flow.left.put(type, Set.of()));
    ConventionRule.allOf(callee).forEach(flow::pass);
    return Collections.disjoint(flow.left.keySet(), flow.made) ? flow.left.keySet() : universe;
  }
}
