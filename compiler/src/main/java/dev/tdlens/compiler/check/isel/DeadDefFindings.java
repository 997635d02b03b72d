package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.record.Def;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Keeps a rule's finding on each dead def for as long as the def loses to the same entries. */
final class DeadDefFindings {
  private Map<DeadEntries.DeadDef, Optional<Diagnostic>> known = Map.of();

  /**
   * Hands on the finding of each def that earlier entries hide, judging only those that are new.
   */
  void forEach(
      RuleContext backend,
      Function<DeadEntries.DeadDef, Optional<Diagnostic>> judge,
      BiConsumer<Diagnostic, Def> report) {
    Map<DeadEntries.DeadDef, Optional<Diagnostic>> current = new HashMap<>(2 * known.size());
    for (DeadEntries.DeadDef dead : backend.dead().defs()) {
      Optional<Diagnostic> finding = known.get(dead);
      if (finding == null) {
        boolean hidden = !dead.shadowed().isEmpty() && !CatchAllPattern.explains(dead);
        finding = hidden ? judge.apply(dead) : Optional.empty();
      }
      current.put(dead, finding);
      finding.ifPresent(found -> report.accept(found, dead.def()));
    }
    known = current;
  }
}
