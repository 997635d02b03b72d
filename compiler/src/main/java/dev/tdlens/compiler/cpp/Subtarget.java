package dev.tdlens.compiler.cpp;

import dev.tdlens.compiler.cpp.fragment.ComplexPatterns;
import dev.tdlens.compiler.cpp.fragment.Fragments;
import dev.tdlens.compiler.cpp.subtarget.Features;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One feature set, for one sample run. It lists what it takes for granted as it is asked. */
public final class Subtarget {
  /** What a transform makes; the type is null where it cannot be read. */
  public record Constant(long value, @Nullable ValueType type) {}

  private final CppFacts cpp;
  private final Assumptions assumptions;
  private final Set<String> enabled;
  private final List<String> unknown;

  Subtarget(CppFacts cpp, Features features, List<String> names, Assumptions assumptions) {
    this.cpp = cpp;
    this.assumptions = assumptions;
    this.enabled = features.closure(names);
    this.unknown = names.stream().filter(name -> features.named(name) == null).toList();
  }

  /** The given names that are no features of the target. */
  public List<String> unknownFeatures() {
    return unknown;
  }

  public boolean holds(Def predicate) {
    return holds(cpp.conditions().of(predicate));
  }

  public boolean holdsMode(Def mode) {
    return holds(cpp.conditions().ofMode(mode));
  }

  /** Unreadable parts that matter become assumptions. */
  public boolean holds(Condition condition) {
    return condition.holds(this::valueOf);
  }

  private boolean valueOf(Proposition atom) {
    if (atom.kind() != Proposition.Kind.OPAQUE) {
      return enabled.contains(atom.name());
    }
    Proposition.Default byDefault = atom.byDefault();
    return assumptions.assume(atom.name(), holds(byDefault.value()), byDefault::reason);
  }

  /** As {@link #holds}, but empty where that would rest on an assumption with no grounds. */
  public Optional<Boolean> decide(Condition condition) {
    List<Proposition> groundless = new ArrayList<>();
    boolean value =
        condition.holds(
            atom -> {
              boolean grounded =
                  !atom.kind().isUnreadable()
                      || atom.hasReasonedDefault()
                      || assumptions.given(atom.name()).isPresent();
              if (!grounded) {
                groundless.add(atom);
              }
              return groundless.isEmpty() && valueOf(atom);
            });
    return groundless.isEmpty() ? Optional.of(value) : Optional.empty();
  }

  /** False if the C++ is known to give a type no register class here. */
  public boolean mayHaveRegistersFor(ValueType type) {
    return decide(cpp.actions().isLegal(type.name())).orElse(true);
  }

  /** Whether a fragment's code accepts a node; empty if that cannot be read. */
  public Optional<Boolean> test(Def fragment, Edge node) {
    return test(fragment, node, List.of());
  }

  /** As above, for code that reads the values of the fragment's parameters as {@code Operands}. */
  public Optional<Boolean> test(Def fragment, Edge node, List<Edge> operands) {
    return decide(cpp.fragments().accepts(fragment, node, operands));
  }

  /** What the function of a complex pattern makes of its inputs; empty if that cannot be read. */
  public Optional<ComplexPatterns.Answer> ask(ComplexPattern complex, List<Edge> inputs) {
    return cpp.files().isEmpty()
        ? Optional.empty()
        : new ComplexPatterns(cpp.fragments(), this::decide).ask(complex, inputs);
  }

  /** The constant that a transform makes of a node; empty if that cannot be read. */
  public Optional<Constant> transform(Def transform, Edge node) {
    for (Fragments.Made made : cpp.fragments().transform(transform, node)) {
      if (decide(made.when()).orElse(false)) {
        String type = made.type();
        return Optional.of(
            new Constant(made.value(), type == null ? null : cpp.types().named(type)));
      }
    }
    return Optional.empty();
  }
}
