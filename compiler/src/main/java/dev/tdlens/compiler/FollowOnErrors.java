package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import java.util.List;

/** Keeps an error in the records from coming back as many findings in the patterns. */
final class FollowOnErrors {
  /** The classes that decide which types are legal and which sub-registers there are. */
  private static final List<String> FOUNDATIONS =
      List.of("Register", "RegisterClass", "RegisterTuples", "SubRegIndex", "HwMode", "ValueType");

  private FollowOnErrors() {}

  /** Those of the findings about a backend that would stand if its records had no errors. */
  static List<Diagnostic> without(List<Diagnostic> findings, Evaluation evaluation) {
    if (hasDamagedFoundations(evaluation)) {
      return List.of();
    }
    return findings.stream()
        .filter(found -> !found.code().equals(FieldException.FOLLOW_ON))
        .toList();
  }

  private static boolean hasDamagedFoundations(Evaluation evaluation) {
    if (evaluation.whole() && evaluation.diagnostics().isEmpty()) {
      return false;
    }
    return FOUNDATIONS.stream()
        .anyMatch(
            className ->
                evaluation.lostClasses().contains(className)
                    || evaluation.records().derivedFrom(className).stream()
                        .anyMatch(Def::hasFailedField));
  }
}
