package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.record.Def;
import java.util.Collection;
import java.util.List;

/** Lists and counts in a message. */
public final class Phrases {
  private static final int MOST_NAMES = 5;

  private Phrases() {}

  /** Such as {@code 'A', 'B' and 'C'}; of a long list, the first few and a count of the rest. */
  public static String quoted(Collection<String> names) {
    List<String> shown = names.stream().limit(MOST_NAMES).map(name -> "'" + name + "'").toList();
    if (names.size() > MOST_NAMES) {
      return String.join(", ", shown) + " and " + (names.size() - MOST_NAMES) + " more";
    }
    int last = shown.size() - 1;
    return last < 1
        ? String.join("", shown)
        : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
  }

  /** The {@linkplain Def#label labels} of some defs, {@link #quoted}. */
  public static String named(Collection<Def> defs) {
    return quoted(defs.stream().map(Def::label).toList());
  }

  /** Such as {@code 1 operand} or {@code 2 operands}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
