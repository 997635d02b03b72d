package dev.tdlens.compiler.cpp.interpret;

import dev.tdlens.grammar.cpp.CppOutline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The backend's classes, and which of them are its subtarget and its selector. That follows from
 * their bases and from the code that TableGen generates, whatever else they are called.
 */
public final class ClassHierarchy {
  private static final String SELECTOR_BASE = "SelectionDAGISel";

  private final Map<String, List<String>> bases = new HashMap<>();
  private final Set<String> namespaces = new HashSet<>(List.of("", "llvm"));
  private final Set<String> subtargets;
  private final Set<String> selectors;

  /** Takes the name of the {@code Target} def. */
  ClassHierarchy(String target, List<CppOutline> outlines) {
    for (CppOutline outline : outlines) {
      bases.putAll(outline.classes());
      namespaces.addAll(outline.namespaces());
    }
    subtargets = family(target + "GenSubtargetInfo");
    // TableGen defines ParseSubtargetFeatures as a member of the first.
    subtargets.addAll(List.of(target + "Subtarget", "TargetSubtargetInfo"));
    selectors = family(SELECTOR_BASE);
  }

  /** The classes that derive from one, together with all their other bases. */
  private Set<String> family(String ancestor) {
    Set<String> family = new HashSet<>();
    for (String name : bases.keySet()) {
      Set<String> ancestry = ancestry(name, new HashSet<>());
      if (ancestry.contains(ancestor)) {
        family.addAll(ancestry);
      }
    }
    return family;
  }

  private Set<String> ancestry(String name, Set<String> found) {
    if (found.add(name)) {
      bases.getOrDefault(name, List.of()).forEach(base -> ancestry(base, found));
    }
    return found;
  }

  /** Whether the definition of a class is read, so that all its own members are known. */
  public boolean isDefined(String name) {
    return bases.containsKey(name);
  }

  /** Whether a class is known to derive from another. */
  public boolean isBaseOf(String base, String derived) {
    return ancestry(derived, new HashSet<>()).contains(base);
  }

  /** Whether a name is that of a namespace; the empty one is. */
  public boolean isNamespace(String name) {
    return namespaces.contains(name);
  }

  public boolean isSubtarget(String type) {
    return subtargets.contains(Calls.withoutNamespace(type));
  }

  /** Whether a class is the selector or a base of it, by the definitions that are read. */
  public boolean isSurelySelector(String name) {
    return selectors.contains(name);
  }

  /**
   * Whether the code in patterns can call a class's methods by their bare names. While the
   * selector's definition is not in sight, any class that is not in sight either may be the one.
   */
  public boolean isSelector(String name) {
    return selectors.isEmpty()
        ? !isDefined(name) && !isNamespace(name) && !isSubtarget(name)
        : selectors.contains(name);
  }
}
