package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.cpp.CppVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The definitions in a backend's C++, by name. A name that could mean two things means none. */
public final class CppIndex {
  private final List<CppOutline> outlines;
  private final Map<String, List<CppFunction>> functions = new HashMap<>();
  private final Map<String, List<CppVariable>> variables = new HashMap<>();
  private final Set<String> declared = new HashSet<>();

  public CppIndex(List<CppOutline> outlines) {
    this.outlines = List.copyOf(outlines);
    for (CppOutline outline : outlines) {
      for (CppFunction function : outline.functions()) {
        functions.computeIfAbsent(function.name(), name -> new ArrayList<>()).add(function);
      }
      for (CppVariable variable : outline.variables()) {
        variables.computeIfAbsent(variable.name(), name -> new ArrayList<>()).add(variable);
      }
      declared.addAll(outline.declared());
    }
  }

  public List<CppOutline> outlines() {
    return outlines;
  }

  /** Every definition of this unqualified name. */
  public List<CppFunction> functions(String name) {
    return functions.getOrDefault(name, List.of());
  }

  /** Whether the backend declares a function of this name, whether or not its body is here. */
  public boolean declares(String name) {
    return declared.contains(name) || functions.containsKey(name);
  }

  /** Whether a function is declared apart from its body, as a constructor is in its header. */
  public boolean isDeclaredWithoutBody(String name) {
    return declared.contains(name);
  }

  /** The one readable function of these owners that takes so many arguments. */
  public @Nullable CppFunction function(String name, int arguments, Predicate<String> owners) {
    CppFunction found = null;
    for (CppFunction function : functions(name)) {
      if (owners.test(function.owner()) && mayTake(function, arguments)) {
        if (found != null) {
          return null;
        }
        found = function;
      }
    }
    return found != null && found.parameters().isPresent() ? found : null;
  }

  /** Defaults often stand in a declaration that is not read, so fewer arguments may do. */
  private static boolean mayTake(CppFunction function, int arguments) {
    return function.parameters().map(all -> all.size() >= arguments).orElse(true);
  }

  /** The one variable or enumerator of these owners. */
  public @Nullable CppVariable variable(String name, Predicate<String> owners) {
    CppVariable found = null;
    for (CppVariable variable : variables.getOrDefault(name, List.of())) {
      if (owners.test(variable.owner())) {
        if (found != null) {
          return null;
        }
        found = variable;
      }
    }
    return found;
  }
}
