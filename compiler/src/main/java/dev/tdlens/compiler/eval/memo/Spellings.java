package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.eval.memo.Memo.Sighting;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Records;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The numbers by which one revision's statements have spelt generated names. A very large statement
 * may keep those that it saw in an earlier revision, so that a new anonymous def above it does not
 * make it run again. That renames its defs and nothing else, if all spellings together still tell
 * the same tickets apart and put them in the same order.
 */
final class Spellings {
  private static final int FEWEST_DEFS = 1_000;

  private final List<Sighting> all = new ArrayList<>();

  /** A name that starts with a number sorts among the plain generated ones, which do not keep. */
  static boolean mayBeKeptBy(List<Def> made) {
    return made.size() >= FEWEST_DEFS
        && made.stream()
            .allMatch(def -> def.isAnonymous() || !def.name().startsWith(Records.ANONYMOUS_PREFIX));
  }

  void clear() {
    all.clear();
  }

  void add(List<Sighting> more) {
    if (!more.isEmpty()) {
      all.addAll(more);
    }
  }

  /** Whether they are as good as the tickets' true numbers. */
  boolean areFaithfulTo(ToIntFunction<Ticket> truth) {
    all.sort(Comparator.comparingInt(Sighting::number));
    int lastSpelt = -1;
    int lastTrue = -1;
    for (Sighting seen : all) {
      int number = truth.applyAsInt(seen.ticket());
      if (Integer.compare(seen.number(), lastSpelt) != Integer.compare(number, lastTrue)
          || digitsOf(seen.number()) != digitsOf(number)) {
        return false;
      }
      lastSpelt = seen.number();
      lastTrue = number;
    }
    return true;
  }

  private static int digitsOf(int number) {
    return Integer.toString(number).length();
  }
}
