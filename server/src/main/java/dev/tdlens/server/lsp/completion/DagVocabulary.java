package dev.tdlens.server.lsp.completion;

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
            "DAGOperand",
            "Register",
            "SubRegIndex",
            "ValueType",
            "ComplexPattern",
            "SDPatternOperator")
        : List.of(
            "DAGOperand",
            "ValueType",
            "ComplexPattern",
            "CondCode",
            "SDPatternOperator",
            "Register");
  }

  /** Whether an operator of no class takes what a pattern's nodes take. */
  static boolean holdsOperands(String marker) {
    return List.of("set", "outs", "ins", "ops").contains(marker);
  }
}
