package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.grammar.cpp.CppFunction;
import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.cpp.CppSignature;
import dev.tdlens.grammar.cpp.CppVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The definitions in a backend's C++, by name. A name that could mean two things means none. */
public final class CppIndex {
  private final List<CppOutline> outlines;
  private final Map<String, List<CppFunction>> functions = new HashMap<>();
  private final Map<String, List<CppVariable>> variables = new HashMap<>();
  private final Map<String, List<CppSignature>> signatures = new HashMap<>();
  private final Set<String> macros = new HashSet<>();
  private final String target;
  private final ClassHierarchy classes;

  /** Takes the name of the {@code Target} def, after which TableGen names what it generates. */
  public CppIndex(String target, List<CppOutline> outlines) {
    this.target = target;
    this.classes = new ClassHierarchy(target, outlines);
    this.outlines = List.copyOf(outlines);
    for (CppOutline outline : outlines) {
      for (CppFunction function : outline.functions()) {
        functions.computeIfAbsent(function.name(), name -> new ArrayList<>()).add(function);
      }
      for (CppVariable variable : outline.variables()) {
        variables.computeIfAbsent(variable.name(), name -> new ArrayList<>()).add(variable);
      }
      for (CppSignature signature : outline.signatures()) {
        signatures.computeIfAbsent(signature.name(), name -> new ArrayList<>(2)).add(signature);
      }
      macros.addAll(outline.macros());
    }
  }

  /** An index of these files and some more. */
  public CppIndex with(List<CppOutline> more) {
    return new CppIndex(target, Stream.concat(outlines.stream(), more.stream()).toList());
  }

  public ClassHierarchy classes() {
    return classes;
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
    return signatures.containsKey(name);
  }

  /** Every declaration and definition of this unqualified name. */
  public List<CppSignature> signatures(String name) {
    return signatures.getOrDefault(name, List.of());
  }

  /** Whether a name is that of a macro which calls something. Macros are not expanded. */
  public boolean isMacro(String name) {
    return macros.contains(name);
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
