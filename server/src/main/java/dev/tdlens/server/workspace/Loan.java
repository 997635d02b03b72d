package dev.tdlens.server.workspace;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.check.WorkspacePages;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/**
 * The words of a file that no root includes which only another file, the lender, declares. If one
 * of them turns out to be an unknown name, the file is a part that was meant to be included, and
 * its errors say nothing about it.
 *
 * @param lender a backend's root nearby, or one of LLVM's includes
 */
public record Loan(Path lender, Set<String> words) {
  /** The one finding that stands for all errors of evaluation, if the root is such a part. */
  static Optional<Diagnostic> explain(Root root, Analysis analysis) {
    Program program = analysis.program();
    // An include that is not found may be what declares the names.
    if (program.diagnostics().stream().anyMatch(error -> error.code().equals("missing-include"))) {
      return Optional.empty();
    }
    return root.loans().stream()
        .flatMap(loan -> loan.firstUse(root, analysis).stream())
        .findFirst();
  }

  private Optional<Diagnostic> firstUse(Root root, Analysis analysis) {
    Program program = analysis.program();
    return analysis.diagnostics().stream()
        .filter(error -> error.code().equals(Codes.UNKNOWN_NAME))
        .map(Diagnostic::span)
        .filter(span -> words.contains(program.locate(span).text()))
        .min(Comparator.comparing(span -> !span.anchor().path().equals(root.path())))
        .map(
            span ->
                Diagnostic.of(
                    WorkspacePages.FILE_NOT_INCLUDED.code(),
                    severity(root),
                    message(root, program.locate(span)),
                    span));
  }

  private static Severity severity(Root root) {
    return root.belongsToLlvm(root.path())
        ? Severity.INFO
        : WorkspacePages.FILE_NOT_INCLUDED.severity();
  }

  private String message(Root root, Location use) {
    String file = Folders.nameOf(root.path());
    if (root.belongsToLlvm(root.path())) {
      return ("%s does not stand alone: it needs '%s' from %s. Only its syntax is checked here,"
              + " and the rest with a backend that includes it.")
          .formatted(file, use.text(), Folders.nameOf(lender));
    }
    String advice =
        root.belongsToLlvm(lender)
            ? "Include it from a backend's root, or include LLVM's %s at its top."
            : "Include it from %s, or delete it.";
    return ("Nothing includes %s in a backend, so it has no effect and only its syntax is checked."
                + " It needs '%s' and cannot stand alone. ")
            .formatted(file, use.text())
        + advice.formatted(Folders.nameOf(lender));
  }
}
