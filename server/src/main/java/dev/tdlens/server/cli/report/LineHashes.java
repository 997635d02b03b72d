package dev.tdlens.server.cli.report;

import dev.tdlens.grammar.text.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code primaryLocationLineHash} by which GitHub follows an alert from commit to commit. It
 * must equal what GitHub's upload action computes, which otherwise warns of each result.
 */
final class LineHashes {
  private static final int LENGTH = 100;
  private static final int FACTOR = 37;
  private static final char END_OF_FILE = 0xFFFF;

  private LineHashes() {}

  /**
   * For each line, a polynomial over the next hundred characters that are not blanks, and how many
   * lines so far have had that value.
   */
  static List<String> of(SourceFile file) {
    String text = file.text().replaceAll("[ \t\r]", "") + END_OF_FILE + "\0".repeat(LENGTH);
    Map<Long, Integer> seen = new HashMap<>();
    List<String> hashes = new ArrayList<>();
    for (int start = 0; hashes.size() < file.lineCount(); start = text.indexOf('\n', start) + 1) {
      long hash = 0;
      for (int at = start; at < start + LENGTH; at++) {
        hash = hash * FACTOR + text.charAt(at);
      }
      hashes.add(Long.toHexString(hash) + ":" + seen.merge(hash, 1, Integer::sum));
    }
    return hashes;
  }
}
