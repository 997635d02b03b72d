package dev.tdlens.compiler.render;

import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.replay.Difference;
import dev.tdlens.compiler.isel.replay.Impact;
import java.util.ArrayList;
import java.util.List;

/** What an edit does to recorded functions, as text. */
public final class ImpactText {
  /** Of a function's changed nodes, so many are shown. */
  private static final int SHOWN = 3;

  private ImpactText() {}

  public static List<String> lines(Impact impact, Places places) {
    List<String> lines = new ArrayList<>();
    for (Impact.Change change : impact.changes()) {
      lines.add(change.test() + ": " + change.function() + " " + verdict(change));
      List<Difference> differences = change.telling().differences();
      if (!change.telling().flags().isEmpty()) {
        int others = change.variants().size() - 1;
        lines.add(
            "  with "
                + change.telling().flags()
                + (others == 0 ? "" : ", and " + Phrases.count(others, "other command line")));
      }
      differences.stream().limit(SHOWN).forEach(each -> describe(each, places, lines));
      if (differences.size() > SHOWN) {
        lines.add(
            "  and "
                + Phrases.count(differences.size() - SHOWN, "more node")
                + "; JSON lists them all");
      }
      lines.add("");
    }
    lines.add(summary(impact));
    return lines;
  }

  /** What is said of a function, such as "may change". */
  public static String verdict(Impact.Change change) {
    if (change.isUnselectable()) {
      return change.isCertain() ? "cannot be selected" : "may not be selectable";
    }
    return change.isCertain() ? "changes" : "may change";
  }

  private static void describe(Difference difference, Places places, List<String> lines) {
    lines.add("  " + difference.block() + " " + difference.node());
    lines.add(
        "    was " + difference.before() + "  by " + difference.old().place() + " as recorded");
    PatternEntry now = difference.now();
    if (now != null) {
      lines.add("    now " + difference.after() + "  by " + places.of(Places.spanOf(now)));
    }
    if (!difference.unselected().isEmpty()) {
      lines.add("    no pattern selects " + difference.unselected());
    }
    difference.assumptions().forEach(text -> lines.add("    assuming that " + text));
  }

  public static String summary(Impact impact) {
    if (impact.changes().isEmpty()) {
      return "No change in " + Phrases.count(impact.functions(), "function") + ".";
    }
    long certain = impact.changes().stream().filter(Impact.Change::isCertain).count();
    return "Changed: %d of %s, %d of them for certain."
        .formatted(impact.changes().size(), Phrases.count(impact.functions(), "function"), certain);
  }

  /** As in {@code selected 41 times in 12 tests}. */
  public static String uses(int times, int tests) {
    return "selected "
        + (times == 1 ? "once" : times + " times")
        + " in "
        + Phrases.count(tests, "test");
  }
}
