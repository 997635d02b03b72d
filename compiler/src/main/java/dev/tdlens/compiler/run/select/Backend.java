package dev.tdlens.compiler.run.select;

import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.lowering.Subtarget;
import dev.tdlens.compiler.matcher.Step;
import dev.tdlens.compiler.pattern.ModeCondition;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.ComplexPattern;
import dev.tdlens.compiler.target.NodePredicate;
import dev.tdlens.compiler.target.Target;
import dev.tdlens.compiler.target.type.HardwareMode;
import dev.tdlens.compiler.target.type.ValueType;
import java.util.Comparator;
import java.util.Objects;

/** Stands in for the C++ that a table calls during one run: evaluated if possible, else assumed. */
public record Backend(Target target, Subtarget subtarget, Assumptions assumptions) {
  /** The ID of the first hardware mode that holds. */
  public int mode() {
    return target.types().modes().stream()
        .filter(this::holds)
        .mapToInt(HardwareMode::id)
        .findFirst()
        .orElse(HardwareMode.DEFAULT);
  }

  /** What {@code iPTR} becomes: the widest legal integer of up to 64 bits. */
  public ValueType pointerType() {
    return target.types().legal().in(mode()).stream()
        .filter(type -> type.isScalarInteger() && type.bits() <= Long.SIZE)
        .max(Comparator.comparingInt(ValueType::bits))
        .orElseGet(() -> type("i32"));
  }

  /** A type that every target has. */
  public ValueType type(String name) {
    return Objects.requireNonNull(target.types().named(name), name);
  }

  /** The name under which an assumption about a def is listed. */
  public String nameOf(Def def) {
    return target.records().nameOf(def);
  }

  boolean meets(Step.Requirement requirement) {
    for (Def predicate : requirement.predicates()) {
      if (!holds(predicate)) {
        return false;
      }
    }
    ModeCondition mode = requirement.mode();
    if (mode == null) {
      return true;
    }
    HardwareMode required = mode.required();
    return required == null ? mode.excluded().stream().noneMatch(this::holds) : holds(required);
  }

  private boolean holds(HardwareMode mode) {
    return subtarget.holdsMode(mode.def());
  }

  private boolean holds(Def predicate) {
    String name = nameOf(predicate);
    return assumptions.given(name).isPresent()
        ? assumptions.assume(name, false, "a subtarget predicate that the run was given")
        : subtarget.holds(predicate);
  }

  boolean accepts(NodePredicate predicate, Edge value) {
    return BuiltInChecks.hold(predicate, value, target.types())
        && (predicate.code().isEmpty()
            || subtarget
                .test(predicate.def(), value)
                .orElseGet(
                    () ->
                        assumptions.assume(
                            nameOf(predicate.def()), false, "a node predicate in opaque C++")));
  }

  /** An opaque complex pattern fails, unless nothing matched without it. */
  boolean accepts(ComplexPattern complex, boolean lastResort) {
    return assumptions.given(nameOf(complex.def())).orElse(lastResort);
  }

  /** Lists the answer of {@link #accepts(ComplexPattern, boolean)}, once it is known to count. */
  void list(ComplexPattern complex, boolean lastResort) {
    assumptions.assume(
        nameOf(complex.def()), lastResort, "a complex pattern, matched by " + complex.function());
  }
}
