package dev.tdlens.server.cli.report;

import dev.tdlens.server.workspace.Finding;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;

/**
 * What identifies a finding from one commit to the next: its rule, its file, and the text that it
 * marks, without white space. Line numbers and generated names play no part.
 */
public record Fingerprint(String file, String code, String source) {
  public static final Comparator<Fingerprint> ORDER =
      Comparator.comparing(Fingerprint::file)
          .thenComparing(Fingerprint::code)
          .thenComparing(Fingerprint::source);

  /** The fingerprint, with the file named from a base folder. */
  public static Fingerprint of(Finding finding, Path base) {
    Path path = finding.location().file().path();
    Path name = Objects.equals(path.getRoot(), base.getRoot()) ? base.relativize(path) : path;
    return new Fingerprint(
        name.toString().replace(File.separatorChar, '/'),
        finding.code(),
        finding.location().text().replaceAll("\\s+", ""));
  }
}
