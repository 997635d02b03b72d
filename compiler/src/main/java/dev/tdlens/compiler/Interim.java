package dev.tdlens.compiler;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.error.LanguageErrors;
import dev.tdlens.compiler.check.error.MachineErrors;
import dev.tdlens.compiler.check.error.PatternErrors;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.Program;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What an analysis that is still under way has found so far.
 *
 * @param records none while they are being evaluated
 * @param found works out the findings of this stage and those before it
 */
public record Interim(
    Stage stage,
    Program program,
    Records records,
    Optional<CppFacts> cpp,
    Supplier<List<Diagnostic>> found) {
  /** Below so many instructions and patterns, an edit is best answered once, with all findings. */
  private static final int LARGE = 5_000;

  public static boolean isWorthShowingFor(Records records) {
    return records.derivedFrom(DefGroup.INSTRUCTIONS.className()).size()
            + records.derivedFrom(DefGroup.PATTERNS.className()).size()
        >= LARGE;
  }

  /** How far the analysis has come. A root that defines no target ends after its language. */
  public enum Stage {
    /** The first file with a new or changed statement has been evaluated. */
    EDITED_FILE,
    /** The errors of syntax and evaluation are known. */
    LANGUAGE,
    /** So are the errors in the description of the machine and in its patterns. */
    DESCRIPTION,
    /** The rules on what is selected have run. */
    SELECTION;

    /** Whether the findings with a code come from this stage or one before it. */
    public boolean gives(String code) {
      return has(LanguageErrors.ALL, code)
          || (compareTo(DESCRIPTION) >= 0
              && (has(MachineErrors.ALL, code) || has(PatternErrors.ALL, code)))
          || (this == SELECTION && Rules.isOnSelection(code));
    }

    private static boolean has(List<RulePage> pages, String code) {
      return pages.stream().anyMatch(page -> page.code().equals(code));
    }
  }
}
