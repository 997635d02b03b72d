package dev.tdlens.compiler.diagnostic;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The closest candidate, if it is close enough to be a slip. Ties go to the first in order. */
  public static Optional<String> closest(String written, Iterable<String> candidates) {
    String wanted = written.toLowerCase(Locale.ROOT);
    int bestDistance = Math.min(3, written.length() / 3);
    String best = null;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - written.length()) > bestDistance
          || candidate.equals(written)) {
        continue;
      }
      int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
      if (distance < bestDistance
          || (distance == bestDistance && (best == null || candidate.compareTo(best) < 0))) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** A sentence to append to a message, or nothing when no candidate is close. */
  public static String hint(String written, Iterable<String> candidates) {
    return closest(written, candidates).map(Spelling::question).orElse("");
  }

  /** Adds a hint and a repair to a finding whose span is exactly the misspelt name. */
  public static Diagnostic suggest(
      Diagnostic finding, String written, Iterable<String> candidates) {
    return closest(written, candidates)
        .map(
            name ->
                finding
                    .saying(question(name))
                    .withFix(
                        new Diagnostic.Fix(
                            "Change to '" + name + "'",
                            false,
                            List.of(new Diagnostic.Edit(finding.span(), name)))))
        .orElse(finding);
  }

  private static String question(String name) {
    return " Did you mean '" + name + "'?";
  }

  /** Edit distance in which swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
