package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.Program;
import java.util.List;

/**
 * What an analysis that is still under way has found so far.
 *
 * @param diagnostics the findings of this stage and those before it. Later stages only add to the
 *     end of this list, and the finished {@link Analysis} adds the rules' findings.
 */
public record Interim(Stage stage, Program program, Records records, List<Diagnostic> diagnostics) {
  /** How far the analysis has come. A root that defines no target has only the first stage. */
  public enum Stage {
    /** The errors of syntax and evaluation are known. */
    LANGUAGE,
    /** So are the errors in the description of the machine and in its patterns. */
    DESCRIPTION
  }
}
