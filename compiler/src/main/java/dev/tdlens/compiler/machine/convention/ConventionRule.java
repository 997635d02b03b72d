package dev.tdlens.compiler.machine.convention;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.Value;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One element of a {@code CallingConv}'s list: an action under some conditions.
 *
 * @param def the element as a whole
 * @param types the types that all its {@code CCIfType}s accept; null if it has none
 * @param tests the C++ of its {@code CCIf}s
 * @param action what is done if they all hold
 */
public record ConventionRule(Def def, @Nullable Set<Def> types, Set<String> tests, Def action) {
  /** The rules of a convention; none for one that is written in C++. */
  public static List<ConventionRule> allOf(Def convention) {
    return convention.bit("Custom")
        ? List.of()
        : convention.defs("Actions").stream().map(ConventionRule::read).toList();
  }

  private static ConventionRule read(Def def) {
    Set<Def> types = null;
    Set<String> tests = new HashSet<>();
    Set<Def> seen = new HashSet<>();
    Def action = def;
    while ((action.isA("CCIfType") || action.isA("CCIf")) && seen.add(action)) {
      if (!action.isA("CCIfType")) {
        tests.add(action.string("Predicate").strip());
      } else if (types == null) {
        types = new LinkedHashSet<>(action.defs("VTs"));
      } else {
        types.retainAll(action.defs("VTs"));
      }
      action = action.def("SubAction");
    }
    return new ConventionRule(def, types, tests, action);
  }

  /** Whether the action places every argument that it gets. */
  public boolean alwaysPlaces() {
    return Stream.of("CCAssignToStack", "CCAssignToStackWithShadow", "CCPassByVal")
        .anyMatch(action::isA);
  }

  /** The registers of which the action takes the first that is free; none for other actions. */
  public List<Value> registers() {
    return action.find("RegList") instanceof ListValue list ? list.elements() : List.of();
  }

  /** The type that the argument has from here on, if the action changes it. */
  public @Nullable Def newType() {
    return action.find("DestTy") instanceof Def type ? type : null;
  }
}
