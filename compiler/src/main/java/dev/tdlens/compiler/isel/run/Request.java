package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.diagnostic.Diagnostic.Evidence;
import dev.tdlens.compiler.isel.run.dump.DumpChoice;
import java.util.List;
import java.util.Map;

/**
 * What to run.
 *
 * @param features their names after {@code -mattr}
 * @param assumed the values of assumptions that the user sets
 * @param pointerBits 0 to go by the description
 * @param choice for a dump, the block that is meant
 */
public record Request(
    Syntax syntax,
    String text,
    List<String> features,
    Map<String, Boolean> assumed,
    int pointerBits,
    DumpChoice choice) {
  public Request(Syntax syntax, String text, List<String> features, Map<String, Boolean> assumed) {
    this(syntax, text, features, assumed, 0, DumpChoice.ANY);
  }

  /** The run that a sample or a finding's evidence stands for. */
  public static Request of(Evidence input) {
    return new Request(Syntax.EXPRESSION, input.dag(), input.features(), input.assumed());
  }

  /** How the DAG is written. */
  public enum Syntax {
    /** As a pattern's source. */
    EXPRESSION,
    /** As {@code llc} prints it. */
    DUMP
  }
}
