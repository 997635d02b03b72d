package dev.tdlens.compiler.isel.matcher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The second table, which holds the operand slots of all instructions. Lists stand in the order of
 * their reversed bytes, and one that ends another is stored as part of it.
 */
final class OperandLists {
  private static final int PAYLOAD_BITS = 7;
  private static final int MORE = 1 << PAYLOAD_BITS;

  private final Map<List<Integer>, Integer> offsets = new HashMap<>();

  OperandLists(List<Step> table) {
    for (Step step : table) {
      if (step instanceof BuildStep.Machine node) {
        offsets.put(node.slots(), 0);
      }
    }
    SortedMap<String, List<Integer>> byEnding = new TreeMap<>();
    offsets.keySet().forEach(slots -> byEnding.put(reversedBytes(slots), slots));
    List<String> sorted = List.copyOf(byEnding.keySet());
    int size = 0;
    for (int first = 0, last = 0; last < sorted.size(); last++) {
      if (last + 1 == sorted.size() || !sorted.get(last + 1).startsWith(sorted.get(last))) {
        size += sorted.get(last).length();
        for (; first <= last; first++) {
          offsets.put(byEnding.get(sorted.get(first)), size - sorted.get(first).length());
        }
      }
    }
  }

  /** The slots as variable-length numbers, last byte first, with a character for each byte. */
  private static String reversedBytes(List<Integer> slots) {
    StringBuilder bytes = new StringBuilder();
    for (int slot : slots) {
      int rest = slot;
      for (; rest >= MORE; rest >>= PAYLOAD_BITS) {
        bytes.append((char) (rest % MORE + MORE));
      }
      bytes.append((char) rest);
    }
    return bytes.reverse().toString();
  }

  int offsetOf(List<Integer> slots) {
    return Objects.requireNonNull(offsets.get(slots));
  }
}
