package dev.tdlens.compiler.run;

import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.run.select.Backend;
import dev.tdlens.compiler.target.ComplexPattern;
import dev.tdlens.compiler.target.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The features and given assumptions of a run. */
record Setting(
    Target target, Lowering lowering, List<String> features, Map<String, Boolean> assumed) {
  /** The same, in which the opaque checks that a tree names pass unless it is given otherwise. */
  Setting passing(PatternNode tree) {
    Map<String, Boolean> more = new HashMap<>(assumed);
    if (tree.symbol() instanceof ComplexPattern complex) {
      more.putIfAbsent(target.records().nameOf(complex.def()), true);
    }
    assumeChecks(tree, more);
    return new Setting(target, lowering, features, more);
  }

  private void assumeChecks(PatternNode node, Map<String, Boolean> into) {
    Records names = target.records();
    node.predicates().forEach(call -> into.putIfAbsent(names.nameOf(call.predicate().def()), true));

    node.children().forEach(child -> assumeChecks(child, into));
  }

  /** A backend that has assumed nothing yet. */
  Backend newBackend() {
    Assumptions assumptions = new Assumptions(assumed);
    return new Backend(target, lowering.subtarget(features, assumptions), assumptions);
  }
}
