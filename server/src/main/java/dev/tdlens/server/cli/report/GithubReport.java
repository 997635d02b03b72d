package dev.tdlens.server.cli.report;

import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** The workflow commands that GitHub Actions turns into annotations. */
public final class GithubReport implements Report {
  private final Path repository;

  public GithubReport(Path repository) {
    this.repository = repository;
  }

  @Override
  public void write(List<Finding> findings, Writer out) throws IOException {
    for (Finding finding : findings.stream().sorted(Finding.BY_HARM).toList()) {
      StringBuilder text = new StringBuilder(finding.message());
      for (Finding.Related related : finding.related()) {
        text.append("\n" + lineOf(related.location()) + ": " + related.message());
      }
      annotate(finding, finding.location(), text.toString(), out);
      // A pull request shows annotations beside its own lines, and may have changed only the cause.
      for (Finding.Related related : finding.related()) {
        if (related.cause() && !lineOf(related.location()).equals(lineOf(finding.location()))) {
          String effect = "This causes a finding at " + lineOf(finding.location()) + ".\n";
          annotate(finding, related.location(), effect + finding.message(), out);
        }
      }
    }
  }

  private void annotate(Finding finding, Location place, String text, Writer out)
      throws IOException {
    int endLine = place.file().lineOf(place.end()) + 1;
    Severity severity = finding.severity();
    out.write("::" + (severity == Severity.INFO ? "notice" : Report.nameOf(severity)));
    out.write(" file=" + property(fileOf(place)) + ",line=" + place.line());
    out.write(",endLine=" + endLine);
    // GitHub takes columns only for a range within one line.
    if (endLine == place.line()) {
      out.write(
          ",col=" + place.column() + ",endColumn=" + (place.file().columnOf(place.end()) + 1));
    }
    out.write(",title=" + property(finding.code()) + "::" + data(text) + "\n");
  }

  private String lineOf(Location place) {
    return fileOf(place) + ":" + place.line();
  }

  private String fileOf(Location place) {
    Path file = place.file().path();
    return (file.startsWith(repository) ? repository.relativize(file) : file)
        .toString()
        .replace(File.separatorChar, '/');
  }

  private static String data(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
