package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.fault.NeededFields;
import dev.tdlens.compiler.machine.fault.NeededFields.Cost;
import dev.tdlens.compiler.machine.fault.NeededFields.Need;
import dev.tdlens.compiler.record.FieldException;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;
import java.util.Set;

/**
 * Keeps damage to the records from coming back as many findings in the patterns. The damage is an
 * error of the user's, or something that a {@linkplain NewerLlvm newer LLVM} has changed.
 */
final class FollowOnErrors {
  /** The findings that a lost def can cause: it might have selected, told a flag or been a mode. */
  private static final Set<String> NEED_ALL_DEFS =
      Set.of(
          "legal-op-without-pattern",
          "imm-range-mismatch",
          "instruction-flag-mismatch",
          "chain-dropped-in-result",
          "multiple-memory-results",
          "bad-hardware-mode");

  /** The findings that rest on the absence of a def or a value, which any damage may have cost. */
  private static final Set<String> NEED_NO_DAMAGE =
      Set.of(
          "bad-instrw",
          "idle-regex-alternative",
          "incomplete-schedule",
          "undefined-write",
          "bad-resources",
          "bad-schedule",
          "bad-convention",
          "bad-search-table",
          "bad-instruction-map",
          "bad-instruction-info",
          "bad-register-info");

  private final Evaluation evaluation;
  private final PatternSet patterns;
  private final LlvmRelease release;
  private final List<Need> missing;
  private final boolean damaged;

  FollowOnErrors(Evaluation evaluation, PatternSet patterns) {
    this.evaluation = evaluation;
    this.patterns = patterns;
    release = patterns.target().release();
    missing = NewerLlvm.missingFields(evaluation, release);
    damaged = !evaluation.whole() || !evaluation.diagnostics().isEmpty() || !missing.isEmpty();
  }

  /** Those of the findings about a backend that would stand if its records were whole. */
  List<Diagnostic> without(List<Diagnostic> findings) {
    if (!damaged) {
      return findings;
    }
    if (lost(Cost.EVERYTHING)) {
      return List.of();
    }
    boolean partial = mayLackEntries();
    return findings.stream()
        .filter(found -> !followsFromField(found) && !NEED_NO_DAMAGE.contains(found.code()))
        .filter(found -> !(partial && NEED_ALL_DEFS.contains(found.code())))
        .toList();
  }

  /** Whether the table may differ from the one that whole records without errors would give. */
  boolean mayLackEntries() {
    return !patterns.allCompiled()
        || !patterns.target().diagnostics().isEmpty()
        || evaluation.lostClasses().contains("Pattern")
        || lost(Cost.TABLE)
        || lost(Cost.EVERYTHING);
  }

  private boolean followsFromField(Diagnostic found) {
    return found.code().equals(FieldException.FOLLOW_ON)
        || missing.stream()
            .flatMap(need -> need.names().stream())
            .anyMatch(field -> FieldException.isAbout(found, field));
  }

  private boolean lost(Cost cost) {
    return damaged && NeededFields.costing(cost).stream().anyMatch(this::isUnmet);
  }

  private boolean isUnmet(Need need) {
    return evaluation.lostClasses().contains(need.className())
        || evaluation.records().derivedFrom(need.className()).stream()
            .anyMatch(def -> need.isUnmetBy(def, release));
  }
}
