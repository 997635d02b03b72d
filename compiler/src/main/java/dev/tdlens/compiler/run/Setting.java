package dev.tdlens.compiler.run;

import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.run.select.Backend;
import dev.tdlens.compiler.target.Target;
import java.util.List;
import java.util.Map;

/** The features and given assumptions of a run. */
record Setting(
    Target target, Lowering lowering, List<String> features, Map<String, Boolean> assumed) {
  /** A backend that has assumed nothing yet. */
  Backend newBackend() {
    Assumptions assumptions = new Assumptions(assumed);
    return new Backend(target, lowering.subtarget(features, assumptions), assumptions);
  }
}
