package dev.tdlens.compiler.isel.diff;

import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.record.StableNames;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Spells out what the entries of one version say, so that another version's can be compared with
 * them. The text holds no position and no generated number, and its operands are numbered and not
 * named.
 */
final class PatternMeanings {
  private static final Pattern OPERAND = Pattern.compile("\\$\\w+");

  private final StableNames names = new StableNames();
  private final Map<PatternEntry, String> known = new HashMap<>();

  /** Its source, result, predicates and mode. */
  String of(PatternEntry entry) {
    return known.computeIfAbsent(entry, unseen -> numbered(EntryKey.meaningOf(entry, names)));
  }

  /** The parts of a pattern as its author would read them. */
  Map<String, String> partsOf(PatternEntry entry) {
    String[] sides = numbered(entry.source().withTypes() + "\n" + entry.result()).split("\n", 2);
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("source", sides[0]);
    parts.put("result", sides[1]);
    parts.put(
        "Predicates",
        entry.predicates().stream().map(names::nameOf).sorted().distinct().toList().toString());
    parts.put("AddedComplexity", Integer.toString(entry.addedComplexity()));
    return parts;
  }

  private static String numbered(String text) {
    Map<String, Integer> numbers = new HashMap<>();
    return OPERAND
        .matcher(text)
        .replaceAll(
            name -> "\\$" + numbers.computeIfAbsent(name.group(), unseen -> numbers.size()));
  }
}
