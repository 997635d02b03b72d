package dev.tdlens.compiler.cpp.subtarget;

import dev.tdlens.compiler.cpp.interpret.CppInterpreter;
import dev.tdlens.compiler.cpp.interpret.CppProgram;
import dev.tdlens.compiler.cpp.value.CppValue;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.Availability;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.ModeCondition;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.grammar.cpp.CppExpr;
import dev.tdlens.grammar.cpp.CppReader;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns predicates and hardware modes into conditions on the subtarget, and back into examples. */
public final class Conditions {
  private static final int MAX_STEPS = 10_000;

  /** Edits make new predicate defs, whose old guards must not pile up. */
  private static final int MOST_GUARDS = 20_000;

  private final Map<Availability, Condition> byGuard = new ConcurrentHashMap<>();
  private final CppProgram backend;
  private final Features features;
  private final FeatureSwitches switches;
  private final Map<String, Condition> byCode = new ConcurrentHashMap<>();

  public Conditions(CppProgram backend, Features features) {
    this.backend = backend;
    this.features = features;
    switches = new FeatureSwitches(backend.index(), features);
  }

  /** Whether the subtarget's C++ may switch a feature on, or off, against the processor. */
  public boolean maySwitch(String feature, boolean on) {
    return switches.maySwitch(feature, on);
  }

  /** Of some features, those that no other of them implies, sorted. */
  public List<String> generators(Set<String> names) {
    return features.generators(features.closure(names));
  }

  /** Where the assembler's test of a predicate holds, if it has one. */
  public Optional<Condition> ofAssembler(Def predicate) {
    return Optional.ofNullable(predicate.find("AssemblerCondDag")).map(features::ofAssemblerTest);
  }

  /** Where a pattern's predicates and hardware mode hold. */
  public Condition of(Availability guard) {
    Condition known = byGuard.get(guard);
    if (known == null) {
      if (byGuard.size() > MOST_GUARDS) {
        byGuard.clear();
      }
      known = of(guard.predicates(), guard.mode());
      byGuard.put(guard, known);
    }
    return known;
  }

  private Condition of(List<Def> predicates, @Nullable ModeCondition mode) {
    Condition all = of(predicates);
    if (mode != null) {
      all = mode.required() == null ? all : all.and(ofMode(mode.required().def()));
      for (HardwareMode other : mode.excluded()) {
        all = all.and(ofMode(other.def()).not());
      }
    }
    return all;
  }

  /** Where all of some {@code Predicate} defs hold. */
  public Condition of(List<Def> predicates) {
    Condition all = Condition.TRUE;
    for (Def predicate : predicates) {
      all = all.and(of(predicate));
    }
    return all;
  }

  public Condition of(Def predicate) {
    return predicate.find("CondString") instanceof StringValue code
        ? ofCode(code.value())
        : Condition.TRUE;
  }

  /** Where the test of a {@code HwMode} holds. */
  public Condition ofMode(Def mode) {
    return mode.find("Predicates") != null
        ? of(mode.defs("Predicates"))
        : ofCode("Subtarget->checkFeatures(\"" + mode.string("Features") + "\")");
  }

  /** Where a C++ expression holds. Empty code always does. */
  public Condition ofCode(String code) {
    return byCode.computeIfAbsent(code, this::read);
  }

  private Condition read(String code) {
    if (code.isBlank()) {
      return Condition.TRUE;
    }
    CppInterpreter run = new CppInterpreter(backend, SelectorObject.INSTANCE, MAX_STEPS);
    CppValue value = run.evaluate(parse(code), SelectorObject.INSTANCE, "");
    Condition condition = backend.operators().truth(value);
    return condition.isNamed() ? condition : backend.logic().opaque(code.strip(), null);
  }

  private static CppExpr parse(String code) {
    GetterTest test = GetterTest.of(code);
    if (test == null) {
      return CppReader.expression(code, 0, code.length());
    }
    CppExpr call = new CppExpr.Member(new CppExpr.Name(test.receiver()), test.getter(), List.of());
    return test.negated() ? new CppExpr.Unary("!", call) : call;
  }

  /** A subtarget with few features, and few flipped assumptions, in which a condition holds. */
  public Optional<SubtargetChoice> sample(Condition condition) {
    if (condition.isFalse()) {
      return Optional.empty();
    }
    Map<Proposition, Boolean> values = withDefaults(condition).example(atom -> false);
    Set<String> chosen = new HashSet<>();
    values.forEach(
        (atom, value) -> {
          if (value && atom.kind() == Proposition.Kind.FEATURE) {
            chosen.add(atom.name());
          }
        });
    List<String> listed = features.generators(chosen);
    Set<String> on = features.closure(listed);
    Predicate<Proposition> isOn = atom -> on.contains(atom.name());
    Condition rest = condition.given(Proposition.Kind.FEATURE, isOn);
    if (rest.isFalse()) {
      return Optional.empty();
    }
    Predicate<Proposition> byDefault = atom -> atom.byDefault().value().holds(isOn);
    Map<String, Boolean> assumed = new TreeMap<>();
    rest.example(byDefault)
        .forEach(
            (atom, value) -> {
              if (atom.kind() == Proposition.Kind.OPAQUE && value != byDefault.test(atom)) {
                assumed.put(atom.name(), value);
              }
            });
    return Optional.of(new SubtargetChoice(listed, Collections.unmodifiableMap(assumed)));
  }

  /** Narrows a condition to where each unreadable atom has its default, as far as that can be. */
  private Condition withDefaults(Condition condition) {
    Condition narrowed = condition;
    for (Proposition atom : condition.atoms()) {
      if (atom.kind() == Proposition.Kind.OPAQUE) {
        Condition differs = backend.logic().opaque(atom.name(), null).xor(atom.byDefault().value());
        Condition agreed = narrowed.and(differs.not());
        narrowed = agreed.isFalse() ? narrowed : agreed;
      }
    }
    return narrowed;
  }
}
