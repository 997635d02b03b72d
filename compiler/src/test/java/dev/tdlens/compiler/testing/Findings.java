package dev.tdlens.compiler.testing;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Location;
import java.util.List;

/** An analysis's findings as text that a test can state. */
public final class Findings {
  private Findings() {}

  /** For each finding, its code and the source that it covers: {@code unknown-name: GPRR}. */
  public static List<String> brief(Analysis analysis) {
    return analysis.diagnostics().stream()
        .map(found -> found.code() + ": " + analysis.program().locate(found.span()).text())
        .toList();
  }

  /** For each finding, all that a user sees of it. */
  public static List<String> full(Analysis analysis) {
    return analysis.diagnostics().stream().map(found -> full(analysis, found)).toList();
  }

  public static String full(Analysis analysis, Diagnostic finding) {
    Location place = analysis.program().locate(finding.span());
    StringBuilder text =
        new StringBuilder().append(place).append('+').append(place.end() - place.start());
    text.append(' ').append(finding.code()).append(": ").append(finding.message());
    for (Diagnostic.Related related : finding.related()) {
      text.append("\n  ")
          .append(analysis.program().locate(related.span()))
          .append(' ')
          .append(related.message());
    }
    return text.toString();
  }
}
