package dev.tdlens.grammar.parse;

import dev.tdlens.grammar.text.TextChange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The units of a file's previous version, each to be handed out once. Those before and after the
 * edit are found by position, with no parsing; the others by their text.
 */
final class OldUnits {
  private final Map<Integer, Unit> byNewStart = new HashMap<>();
  private final Map<String, Deque<Unit>> byText = new HashMap<>();

  OldUnits(List<Unit> units, String before, String after) {
    TextChange change = TextChange.between(before, after);
    for (Unit unit : units) {
      if (unit.selfContained() && unit.end() <= change.start()) {
        byNewStart.put(unit.start(), unit);
      } else if (unit.selfContained() && unit.start() >= change.end()) {
        byNewStart.put(unit.start() + change.growth(), unit);
      } else {
        String text = before.substring(unit.start(), unit.end());
        byText.computeIfAbsent(text, unused -> new ArrayDeque<>()).add(unit);
      }
    }
  }

  /** A self-contained unit whose very text now starts at an offset. */
  @Nullable Unit takeAt(int start) {
    return byNewStart.isEmpty() ? null : byNewStart.remove(start);
  }

  @Nullable Unit takeByText(String source, int start, int end) {
    Deque<Unit> same = byText.isEmpty() ? null : byText.get(source.substring(start, end));
    return same == null ? null : same.poll();
  }
}
