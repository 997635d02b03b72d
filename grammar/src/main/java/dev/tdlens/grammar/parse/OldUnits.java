package dev.tdlens.grammar.parse;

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
    int shorter = Math.min(before.length(), after.length());
    int prefix = 0;
    while (prefix < shorter && before.charAt(prefix) == after.charAt(prefix)) {
      prefix++;
    }
    int shift = after.length() - before.length();
    int tail = before.length();
    while (tail > prefix
        && tail + shift > prefix
        && before.charAt(tail - 1) == after.charAt(tail + shift - 1)) {
      tail--;
    }
    for (Unit unit : units) {
      if (unit.selfContained() && unit.end() <= prefix) {
        byNewStart.put(unit.start(), unit);
      } else if (unit.selfContained() && unit.start() >= tail) {
        byNewStart.put(unit.start() + shift, unit);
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
