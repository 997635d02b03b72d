package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.cpp.subtarget.Features;
import dev.tdlens.compiler.cpp.subtarget.SubtargetChoice;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.ModeCondition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the subtarget of a recorded function: the conditions that the log showed, the
 * features that the test asked for, and all that follows from those. A feature that was not asked
 * for may still be on, since a triple and the backend's C++ add some.
 */
final class SubtargetFacts {
  private final Conditions conditions;
  private final List<String> on = new ArrayList<>();
  private final List<String> off = new ArrayList<>();
  private final List<Recording.Fact> facts;
  private final Map<List<String>, Belief> beliefs = new HashMap<>();
  private final CppChecks backend;
  private final Features features;
  private final Set<String> enabled;
  private final IdentityHashMap<CheckStep.Requirement, Belief> byStep = new IdentityHashMap<>();
  private @Nullable Condition known;
  private @Nullable Map<Proposition, Boolean> likely;

  SubtargetFacts(Recording.Setting setting, List<Recording.Fact> own, Target target, CppFacts cpp) {
    conditions = cpp.conditions();
    on.addAll(target.featuresOfProcessor(setting.cpu()).orElse(List.of()));
    for (String flag : setting.features()) {
      String name = flag.replaceFirst("^[-+]", "");
      off.remove(name);
      if (flag.startsWith("-")) {
        on.removeIf(other -> cpp.features().closure(List.of(other)).contains(name));
        off.add(name);
      } else {
        on.add(name);
      }
    }
    facts = Stream.concat(own.stream(), setting.facts().stream()).toList();
    facts.forEach(fact -> beliefs.putIfAbsent(fact.conditions(), Belief.of(fact.held())));
    Assumptions assumptions = new Assumptions(Map.of());
    Subtarget subtarget = cpp.subtarget(on, assumptions);
    backend = new CppChecks(target, subtarget, assumptions, Set.of());
    features = cpp.features();
    enabled = features.closure(on);
    for (HardwareMode mode : target.types().modes()) {
      List<String> test = CheckNames.conditionsOf(List.of(), new ModeCondition(mode, List.of()));
      if (about(test).compareTo(Belief.MAY_PASS) <= 0 && isLikely(conjunction(test))) {
        backend.enterMode(mode.id());
        return;
      }
    }
    backend.enterMode(HardwareMode.DEFAULT);
  }

  /** Evaluates the C++ that can be read, with the likely features. */
  CppChecks backend() {
    return backend;
  }

  /** The same subtarget as a user would give it. */
  SubtargetChoice likelyChoice() {
    return conditions.sample(known()).orElseGet(() -> new SubtargetChoice(on, Map.of()));
  }

  Belief about(CheckStep.Requirement needs) {
    return byStep.computeIfAbsent(
        needs, unseen -> about(CheckNames.conditionsOf(needs.predicates(), needs.mode())));
  }

  /** Whether some C++ conditions all hold. */
  private Belief about(List<String> codes) {
    return beliefs.computeIfAbsent(codes, unseen -> deduce(conjunction(codes)));
  }

  private Belief deduce(Condition condition) {
    if (known().and(condition).isFalse()) {
      return Belief.FAILS;
    } else if (known().and(condition.not()).isFalse()) {
      return Belief.PASSES;
    }
    Condition withFeatures = condition.given(Proposition.Kind.FEATURE, this::likelyValue);
    return isLikely(condition) || !withFeatures.isGrounded() ? Belief.MAY_PASS : Belief.UNLIKELY;
  }

  private boolean isLikely(Condition condition) {
    return condition.holds(this::likelyValue);
  }

  private boolean likelyValue(Proposition atom) {
    if (likely == null) {
      likely = known().example(this::asAskedFor);
    }
    Boolean value = likely.get(atom);
    return value != null ? value : asAskedFor(atom);
  }

  private boolean asAskedFor(Proposition atom) {
    return atom.kind() == Proposition.Kind.FEATURE
        ? enabled.contains(atom.name())
        : atom.byDefault().value().holds(this::asAskedFor);
  }

  private Condition conjunction(List<String> codes) {
    return codes.stream().map(conditions::ofCode).reduce(Condition.TRUE, Condition::and);
  }

  /** The log comes first, so a feature that it contradicts is left out. */
  private Condition known() {
    if (known == null) {
      List<Condition> claims = new ArrayList<>();
      for (Recording.Fact fact : facts) {
        Condition all = conjunction(fact.conditions());
        claims.add(fact.held() ? all : all.not());
      }
      on.forEach(name -> features.on(name).ifPresent(claims::add));
      off.forEach(name -> features.on(name).map(Condition::not).ifPresent(claims::add));
      Condition all = Condition.TRUE;
      for (Condition claim : claims) {
        Condition more = all.and(claim);
        all = more.isFalse() || !more.isNamed() ? all : more;
      }
      known = all;
    }
    return known;
  }
}
