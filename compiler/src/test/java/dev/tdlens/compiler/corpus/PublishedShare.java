package dev.tdlens.compiler.corpus;

import dev.tdlens.compiler.release.LlvmRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A target's row in the manual's table of how often a sample selects its own pattern.
 *
 * @param itself the percentage of the patterns that select themselves
 * @param none the percentage that have no sample
 */
record PublishedShare(int patterns, double itself, double none) {
  /** The release whose targets the table is about. */
  static final LlvmRelease RELEASE = new LlvmRelease(22);

  static final Path PAGE = Path.of("../docs/sample-runs.md");

  static Optional<PublishedShare> of(String target) throws IOException {
    Matcher row =
        Pattern.compile("\\| " + target + " \\| ([\\d,]+) \\| ([\\d.]+)% \\| ([\\d.]+)% \\|")
            .matcher(Files.readString(PAGE));
    return row.find()
        ? Optional.of(
            new PublishedShare(
                Integer.parseInt(row.group(1).replace(",", "")),
                Double.parseDouble(row.group(2)),
                Double.parseDouble(row.group(3))))
        : Optional.empty();
  }
}
