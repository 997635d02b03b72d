package dev.tdlens.compiler.diagnostic;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final int MOST_OFFERED = 8;

  private Spelling() {}

  /** The closest candidate, if it is close enough to be a slip. Ties go to the first in order. */
  public static Optional<String> closest(String written, Iterable<String> candidates) {
    return nearest(written, candidates).stream().findFirst();
  }

  /** The candidates that tie for closest, in order. Those that only add to the name come first. */
  private static List<String> nearest(String written, Iterable<String> candidates) {
    String wanted = written.toLowerCase(Locale.ROOT);
    int bestDistance = Math.min(3, written.length() / 3);
    SortedSet<String> best =
        new TreeSet<>(
            Comparator.comparing((String name) -> !name.startsWith(written))
                .thenComparing(Comparator.naturalOrder()));
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - written.length()) > bestDistance
          || candidate.equals(written)) {
        continue;
      }
      int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
      if (distance < bestDistance) {
        best.clear();
        bestDistance = distance;
      }
      if (distance == bestDistance) {
        best.add(candidate);
      }
    }
    return best.stream().limit(MOST_OFFERED).toList();
  }

  /** A sentence to append to a message, or nothing when no candidate is close. */
  public static String hint(String written, Iterable<String> candidates) {
    return question(nearest(written, candidates));
  }

  /** Adds a hint and repairs to a finding whose span is exactly the misspelt name. */
  public static Diagnostic suggest(
      Diagnostic finding, String written, Iterable<String> candidates) {
    List<String> names = nearest(written, candidates);
    return offer(finding.saying(question(names)), names);
  }

  /** Adds a repair for each name that might replace the finding's span. */
  public static Diagnostic offer(Diagnostic finding, List<String> names) {
    Diagnostic result = finding;
    for (String name : names) {
      List<Diagnostic.Edit> edit = List.of(new Diagnostic.Edit(finding.span(), name));
      result = result.withFix(new Diagnostic.Fix("Change to '" + name + "'", false, edit));
    }
    return result;
  }

  /** A sentence that proposes some names; nothing for none. */
  public static String question(List<String> names) {
    int last = names.size() - 1;
    if (last < 0) {
      return "";
    }
    String others = last == 0 ? "" : "'" + String.join("', '", names.subList(0, last)) + "' or ";
    return " Did you mean " + others + "'" + names.get(last) + "'?";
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
