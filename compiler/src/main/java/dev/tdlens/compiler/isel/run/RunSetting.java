package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.run.select.AssumptionNames;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The features and given assumptions of a run.
 *
 * @param needed the complex patterns that pass wherever their C++ cannot be read
 * @param pointerBits 0 to go by the description
 */
record RunSetting(
    Target target,
    CppFacts cpp,
    List<String> features,
    Map<String, Boolean> assumed,
    Set<ComplexPattern> needed,
    int pointerBits) {
  RunSetting(Target target, CppFacts cpp, List<String> features, Map<String, Boolean> assumed) {
    this(target, cpp, features, assumed, Set.of(), 0);
  }

  /** The same, in which the opaque checks that a tree names pass unless it is given otherwise. */
  RunSetting passing(PatternNode tree) {
    Map<String, Boolean> more = new HashMap<>(assumed);
    if (tree.symbol() instanceof ComplexPattern complex) {
      more.putIfAbsent(names().of(complex), true);
    }
    assumeChecks(tree, more);
    return new RunSetting(target, cpp, features, more, needed, pointerBits);
  }

  /** The same, in which the complex patterns among the tree's operands pass too. */
  RunSetting passingAll(PatternNode tree) {
    RunSetting all = passing(tree);
    for (PatternNode child : tree.children()) {
      all = all.passingAll(child);
    }
    return all;
  }

  private void assumeChecks(PatternNode node, Map<String, Boolean> into) {
    node.predicates().forEach(call -> into.putIfAbsent(names().of(call.predicate()), true));
    node.children().forEach(child -> assumeChecks(child, into));
  }

  RunSetting needing(Set<ComplexPattern> all) {
    return new RunSetting(target, cpp, features, assumed, all, pointerBits);
  }

  private AssumptionNames names() {
    return new AssumptionNames(target.records(), assumed.keySet());
  }

  /** A backend that has assumed nothing yet. */
  CppChecks newBackend() {
    Assumptions assumptions = new Assumptions(assumed);
    CppChecks backend =
        new CppChecks(target, cpp.subtarget(features, assumptions), assumptions, needed);
    if (pointerBits > 0) {
      backend.usePointersOf(pointerBits);
    }
    return backend;
  }
}
