package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An entry that can never win.
 *
 * @param winners earlier entries that between them take all that it would match; none if no
 *     subtarget meets its predicates and hardware mode
 */
public record DeadEntry(PatternEntry entry, List<PatternEntry> winners) {
  private static final int MOST_REASONS = 2;

  /** Why it is dead, as a clause. */
  public String describe() {
    if (winners.isEmpty()) {
      return "no subtarget meets its predicates" + (entry.mode() == null ? "" : " in this mode");
    }
    String names = winners.stream().map(DeadEntry::nameOf).collect(Collectors.joining(" and "));
    if (winners.size() > 1) {
      return names + " come first and cover it between them";
    }
    return Stream.concat(
            Stream.of(names + " always wins, since " + winners.get(0).whyBefore(entry)),
            Likeness.of(winners.get(0), entry).stream().limit(MOST_REASONS))
        .collect(Collectors.joining("; "));
  }

  /** An entry as messages name it: by its def, or by what it selects if that has no name. */
  public static String nameOf(PatternEntry entry) {
    if (entry.def().hasOwnName()) {
      return "'" + entry.def().name() + "'";
    }
    Def selected = entry.result().def();
    return "the pattern for "
        + (selected == null || entry.result().isLeaf() || !selected.hasOwnName()
            ? entry.source().toString()
            : "'" + selected.name() + "'");
  }
}
