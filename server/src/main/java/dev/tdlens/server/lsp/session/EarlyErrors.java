package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.Interim;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Findings;
import dev.tdlens.server.workspace.Root;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the errors to show before an analysis ends. Only a long analysis has any, such as the
 * first of a large backend: an ordinary edit is answered once, with all of its findings.
 */
final class EarlyErrors {
  /** So many new instructions and patterns take about a second to compile and check. */
  private static final int MANY_DEFS = 5_000;

  private EarlyErrors() {}

  /** The errors of an interim result, given the records of the last finished analysis. */
  static List<Finding> of(Interim interim, Records before, Root root) {
    // The errors of a file that nothing includes may yet give way to one finding that says so.
    if (interim.diagnostics().isEmpty() || !root.loans().isEmpty()) {
      return List.of();
    }
    int newDefs =
        Stream.of(DefGroup.INSTRUCTIONS, DefGroup.PATTERNS)
            .mapToInt(
                group -> interim.records().changeSince(before, group.className()).added().size())
            .sum();
    return newDefs < MANY_DEFS
        ? List.of()
        : Findings.errors(root, interim.program(), interim.diagnostics());
  }
}
