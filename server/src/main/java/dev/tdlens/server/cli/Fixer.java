package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.cli.report.TextReport;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes safe fixes into the user's files. */
final class Fixer {
  private final Sources sources;
  private final Terminal terminal;
  private final Set<Path> refused = new HashSet<>();

  Fixer(Sources sources, Terminal terminal) {
    this.sources = sources;
    this.terminal = terminal;
  }

  /** Applies the first safe fix of each finding that no other touches; tells if there was any. */
  boolean apply(List<Finding> findings) throws IOException {
    List<Finding.Edit> chosen = new ArrayList<>();
    Map<Finding, Finding.Fix> fixes = new LinkedHashMap<>();
    for (Finding finding : findings) {
      Finding.Fix fix = finding.fixes().stream().filter(Finding.Fix::safe).findFirst().orElse(null);
      if (fix != null && fits(fix, chosen)) {
        chosen.addAll(fix.edits());
        fixes.put(finding, fix);
      }
    }
    Map<SourceFile, List<Finding.Edit>> byFile = new LinkedHashMap<>();
    chosen.forEach(e -> byFile.computeIfAbsent(e.location().file(), f -> new ArrayList<>()).add(e));
    Set<SourceFile> written = new HashSet<>();
    try {
      for (Map.Entry<SourceFile, List<Finding.Edit>> entry : byFile.entrySet()) {
        AtomicFile.write(
            entry.getKey().path(), Finding.Edit.apply(entry.getKey(), entry.getValue()));
        sources.changed(entry.getKey().path());
        written.add(entry.getKey());
      }
    } finally {
      fixes.forEach((finding, fix) -> tellIfWritten(finding, fix, written));
    }
    return !chosen.isEmpty();
  }

  private void tellIfWritten(Finding finding, Finding.Fix fix, Set<SourceFile> written) {
    if (fix.edits().stream().allMatch(edit -> written.contains(edit.location().file()))) {
      Location place = finding.location();
      String file = terminal.display(place.file().path());
      terminal.note(
          TextReport.printable("fixed %s:%d: %s".formatted(file, place.line(), fix.title())));
    }
  }

  private boolean fits(Finding.Fix fix, List<Finding.Edit> chosen) throws IOException {
    for (Finding.Edit edit : fix.edits()) {
      Location place = edit.location();
      if (!canRewrite(place.file())
          || chosen.stream().anyMatch(e -> overlap(place, e.location()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean overlap(Location a, Location b) {
    return a.file() == b.file()
        && (a.start() == b.start() || (a.start() < b.end() && b.start() < a.end()));
  }

  /** Writing a file back must lose nothing: neither a later edit nor bytes that are not UTF-8. */
  private boolean canRewrite(SourceFile file) throws IOException {
    boolean faithful = Arrays.equals(Files.readAllBytes(file.path()), file.text().getBytes(UTF_8));
    if (!faithful && refused.add(file.path())) {
      String name = terminal.display(file.path());
      terminal.note(
          name + " is not fixed: it is not UTF-8, has a lone CR, or changed while it was checked.");
    }
    return faithful;
  }
}
