package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.grammar.text.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the patterns take for granted where no record speaks: the value of true, those of the
 * constant registers, and the end from which sub-registers are counted. A pattern that is right
 * under only one value is a witness for that value.
 */
final class Conventions {
  private static final int FEWEST_WITNESSES = 2;

  /** A value is ruled out if another has more than this many witnesses for each of its own. */
  private static final int ODDS = 4;

  /** For each convention and value, where its witnesses were written. */
  private final Map<String, Map<Integer, Set<Span>>> witnesses = new HashMap<>();

  Conventions(List<Hearing> hearings) {
    for (Hearing hearing : hearings) {
      for (Map.Entry<String, Integer> need : hearing.needs()) {
        witnesses
            .computeIfAbsent(need.getKey(), key -> new HashMap<>())
            .computeIfAbsent(need.getValue(), key -> new HashSet<>())
            .add(hearing.entry().span());
      }
    }
  }

  /**
   * False if, for one of some values, the witnesses but a given pattern are clearly for another.
   */
  boolean allow(Map<String, Integer> values, PatternEntry accused) {
    for (Map.Entry<String, Integer> value : values.entrySet()) {
      Map<Integer, Integer> counts = new HashMap<>();
      witnesses
          .getOrDefault(value.getKey(), Map.of())
          .forEach(
              (each, places) ->
                  counts.put(each, places.size() - (places.contains(accused.span()) ? 1 : 0)));
      // Constant registers and offsets are nearly always as 0 says, which is worth one witness.
      counts.computeIfPresent(0, (zero, count) -> count + 1);
      int most = counts.values().stream().max(Integer::compare).orElse(0);
      if (most >= FEWEST_WITNESSES && most > ODDS * counts.getOrDefault(value.getValue(), 0)) {
        return false;
      }
    }
    return true;
  }
}
