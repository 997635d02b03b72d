package dev.tdlens.server.workspace.baseline;

import dev.tdlens.grammar.text.Location;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;

/**
 * What SARIF reports and baselines of version 1 know a finding by: its rule, its file, and the text
 * that it marks, without white space. Line numbers and generated names play no part.
 */
public record Fingerprint(String file, String code, String source) {
  /** The fingerprint, with the file named from a base folder. */
  public static Fingerprint of(String code, Location place, Path base) {
    Path path = place.file().path();
    Path name = Objects.equals(path.getRoot(), base.getRoot()) ? base.relativize(path) : path;
    return new Fingerprint(name.toString().replace(File.separatorChar, '/'), code, textOf(place));
  }

  /** The marked text without its white space. */
  public static String textOf(Location place) {
    return place.text().replaceAll("\\s+", "");
  }
}
