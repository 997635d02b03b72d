package dev.tdlens.server.cli.report;

import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.server.workspace.Finding;
import java.util.ArrayList;
import java.util.List;

/** The last line of a text report. */
public final class Summary {
  private Summary() {}

  public static String of(List<Finding> shown, int roots, int hiddenInfo, int inBaseline) {
    List<String> counts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count = shown.stream().filter(finding -> finding.severity() == severity).count();
      if (count > 0) {
        counts.add(
            severity == Severity.INFO ? count + " info" : some(count, Report.nameOf(severity)));
      }
    }
    StringBuilder line = new StringBuilder();
    line.append(counts.isEmpty() ? "nothing to report" : String.join(", ", counts));
    line.append(" in ").append(some(roots, "root")).append('.');
    if (hiddenInfo > 0) {
      line.append(" --info shows ").append(hiddenInfo).append(" more.");
    }
    if (inBaseline > 0) {
      line.append(" The baseline holds ").append(some(inBaseline, "finding")).append('.');
    }
    long fixable =
        shown.stream().filter(f -> f.fixes().stream().anyMatch(Finding.Fix::safe)).count();
    if (fixable > 0) {
      line.append(" --fix mends ").append(fixable).append('.');
    }
    return line.toString();
  }

  private static String some(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
