package dev.tdlens.server.lsp.feature;

import java.util.List;

/** The classes of {@code TargetSelectionDAG.td} whose defs may stand at each place of a pattern. */
final class DagVocabulary {
  private DagVocabulary() {}

  /** The likeliest come first. */
  static List<String> classes(boolean operator, boolean inResult) {
    if (operator) {
      return inResult
          ? List.of("Instruction", "SDNodeXForm", "OutPatFrag", "ValueType")
          : List.of("SDPatternOperator", "ComplexPattern", "ValueType");
    }
    return inResult
        ? List.of(
            "DAGOperand", "Register", "SubRegIndex", "ValueType", "PatFrags", "ComplexPattern")
        : List.of(
            "DAGOperand",
            "ValueType",
            "ComplexPattern",
            "CondCode",
            "SDPatternOperator",
            "Register");
  }

  /** Operators that are defs of no class. */
  static List<String> markers(boolean wanted) {
    return wanted ? List.of("set", "outs", "ins", "ops") : List.of();
  }
}
