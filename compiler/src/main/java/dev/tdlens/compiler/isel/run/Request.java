package dev.tdlens.compiler.isel.run;

import java.util.List;
import java.util.Map;

/**
 * What to run.
 *
 * @param features their names after {@code -mattr}
 * @param assumed the values of assumptions that the user sets
 */
public record Request(
    Syntax syntax, String text, List<String> features, Map<String, Boolean> assumed) {
  /** How the DAG is written. */
  public enum Syntax {
    /** As a pattern's source. */
    EXPRESSION,
    /** As {@code llc} prints it. */
    DUMP
  }
}
