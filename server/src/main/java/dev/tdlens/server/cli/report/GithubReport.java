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
    for (Finding finding : findings) {
      Location place = finding.location();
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
      out.write(",title=" + property(finding.code()) + "::" + data(finding.message()));
      for (Finding.Related related : finding.related()) {
        Location other = related.location();
        out.write(data("\n" + fileOf(other) + ":" + other.line() + ": " + related.message()));
      }
      out.write('\n');
    }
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
