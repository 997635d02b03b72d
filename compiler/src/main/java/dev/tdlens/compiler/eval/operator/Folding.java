package dev.tdlens.compiler.eval.operator;

import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.record.Value;
import org.jspecify.annotations.Nullable;

/** Hands an operator to the family that computes it. */
public final class Folding {
  private Folding() {}

  /** The operator's result, or null while an operand is not known well enough. */
  public static @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    return switch (site.operator().family()) {
      case NUMBER -> NumberOperators.fold(site, operands, context);
      case COMPARISON -> NumberOperators.compare(site.operator(), operands[0], operands[1]);
      case STRING -> StringOperators.fold(site, operands, context);
      case LIST -> ListOperators.fold(site, operands, context);
      case DAG -> DagOperators.fold(site, operands, context);
      case RECORD -> RecordOperators.fold(site, operands, context);
      case CONTROL -> ControlOperators.fold(site, operands, context);
    };
  }
}
