package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.cli.report.TextReport;
import dev.tdlens.server.fix.FixTrial;
import dev.tdlens.server.fix.Patch;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes safe fixes into the user's files. */
final class Fixer {
  private final Sources sources;
  private final Terminal terminal;
  private final Map<SourceFile, Boolean> rewritable = new HashMap<>();

  Fixer(Sources sources, Terminal terminal) {
    this.sources = sources;
    this.terminal = terminal;
  }

  /** The first safe fix of each finding. */
  static List<Finding.Fix> safeFixesOf(List<Finding> findings) {
    return findings.stream()
        .flatMap(finding -> finding.fixes().stream().filter(Finding.Fix::safe).limit(1))
        .distinct()
        .toList();
  }

  /** Applies the safe fixes that pass their trial together; tells if there were any. */
  boolean apply(List<Finding> findings, FixTrial trial) throws IOException {
    List<Finding.Fix> passed = trial.safeTogether(writable(safeFixesOf(findings)), Monitor.NONE);
    // A trial takes a while, and the user may have saved a file since it began.
    rewritable.values().removeIf(faithful -> faithful);
    if (!writable(passed).equals(passed)) {
      return false;
    }
    Set<Path> written = new HashSet<>();
    try {
      for (Map.Entry<Path, String> file : new Patch(passed).texts().entrySet()) {
        AtomicFile.write(file.getKey(), file.getValue());
        sources.changed(file.getKey());
        written.add(file.getKey());
      }
    } finally {
      Set<Finding.Fix> untold = new HashSet<>(passed);
      for (Finding finding : findings) {
        finding.fixes().stream()
            .filter(untold::remove)
            .forEach(fix -> tellIfWritten(finding, fix, written));
      }
    }
    return !passed.isEmpty();
  }

  private void tellIfWritten(Finding finding, Finding.Fix fix, Set<Path> written) {
    if (fix.edits().stream().allMatch(edit -> written.contains(edit.location().file().path()))) {
      Location place = finding.location();
      String file = terminal.display(place.file().path());
      terminal.note(
          TextReport.printable("fixed %s:%d: %s".formatted(file, place.line(), fix.title())));
    }
  }

  private List<Finding.Fix> writable(List<Finding.Fix> fixes) throws IOException {
    List<Finding.Fix> writable = new ArrayList<>();
    for (Finding.Fix fix : fixes) {
      boolean all = true;
      for (Finding.Edit edit : fix.edits()) {
        all &= canRewrite(edit.location().file());
      }
      if (all) {
        writable.add(fix);
      }
    }
    return writable;
  }

  /** Writing a file back must lose nothing: neither a later edit nor bytes that are not UTF-8. */
  private boolean canRewrite(SourceFile file) throws IOException {
    Boolean faithful = rewritable.get(file);
    if (faithful == null) {
      faithful = Arrays.equals(Files.readAllBytes(file.path()), file.text().getBytes(UTF_8));
      rewritable.put(file, faithful);
      if (!faithful) {
        terminal.note(
            terminal.display(file.path())
                + " is not fixed: it is not UTF-8, has a lone CR, or changed while it was checked.");
      }
    }
    return faithful;
  }
}
