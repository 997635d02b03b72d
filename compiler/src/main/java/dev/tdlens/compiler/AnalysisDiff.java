package dev.tdlens.compiler;

import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StableNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What differs between two analyses, such as one and its fork with a fix applied. An entry is live
 * unless it is proven dead, and entries are compared by the content of their {@link EntryKey}.
 *
 * @param lost the entries that were live, and are now gone or dead
 * @param gained the entries that are live, and were absent or dead
 * @param reordered the roots whose entries that stay live are tried in another order
 * @param flags the instructions of both analyses whose flags differ
 */
public record AnalysisDiff(
    List<PatternEntry> lost,
    List<PatternEntry> gained,
    List<String> reordered,
    List<FlagChange> flags) {

  /** An instruction of the second analysis, with its stated and inferred flags in both. */
  public record FlagChange(
      Instruction instruction, InstructionFlags before, InstructionFlags after) {}

  /** For a fork, only the entries that its edit reached are spelt out and compared. */
  public static AnalysisDiff between(Analysis before, Analysis after) {
    AnalysisDiff diff =
        new AnalysisDiff(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    SortedSet<String> roots = new TreeSet<>(entriesByRoot(before).keySet());
    roots.addAll(entriesByRoot(after).keySet());
    roots.forEach(root -> diff.compareRoot(root, live(root, before), live(root, after)));
    if (before.patterns().isPresent() && after.patterns().isPresent()) {
      diff.compareFlags(before.patterns().get(), after.patterns().get());
    }
    return diff;
  }

  /** Whether the same entries are live, in the same order, and no instruction's flags differ. */
  public boolean selectsAlike() {
    return lost.isEmpty() && gained.isEmpty() && reordered.isEmpty() && flags.isEmpty();
  }

  private static Map<String, List<PatternEntry>> entriesByRoot(Analysis analysis) {
    return analysis.patterns().map(PatternSet::entriesByRoot).orElse(Map.of());
  }

  private static List<PatternEntry> live(String root, Analysis analysis) {
    List<PatternEntry> entries = entriesByRoot(analysis).getOrDefault(root, List.of());
    return analysis.dead().map(dead -> dead.liveAmong(root, entries)).orElse(entries);
  }

  private void compareRoot(String root, List<PatternEntry> before, List<PatternEntry> after) {
    if (before.equals(after)) {
      return;
    }
    StableNames names = new StableNames();
    Map<PatternEntry, Object> contents = new HashMap<>();
    // A fork shares most entries with its original, and those stand for themselves.
    Set<PatternEntry> earlier = new HashSet<>(before);
    after.stream().filter(earlier::contains).forEach(shared -> contents.put(shared, shared));
    Function<PatternEntry, Object> content =
        entry -> contents.computeIfAbsent(entry, unseen -> EntryKey.contentOf(entry, names));
    Split<PatternEntry> old = Split.of(before, after, content);
    Split<PatternEntry> now = Split.of(after, before, content);
    lost.addAll(old.unmatched);
    gained.addAll(now.unmatched);
    if (!old.matched.stream()
        .map(content)
        .toList()
        .equals(now.matched.stream().map(content).toList())) {
      reordered.add(root);
    }
  }

  private void compareFlags(PatternSet before, PatternSet after) {
    StableNames names = new StableNames();
    Map<String, Instruction> replaced = new HashMap<>();
    String className = DefGroup.INSTRUCTIONS.className();
    for (Def gone :
        after.target().records().changeSince(before.target().records(), className).removed()) {
      if (before.target().symbol(gone) instanceof Instruction old) {
        replaced.put(names.nameOf(gone), old);
      }
    }
    for (Def def : after.target().records().derivedFrom(className)) {
      if (!after.flagsMayDiffer(def, before)
          || !(after.target().symbol(def) instanceof Instruction now)) {
        continue;
      }
      Instruction old =
          before.target().records().contains(now.def())
              ? now
              : replaced.get(names.nameOf(now.def()));
      if (old != null && !before.flagsOf(old).hasEffectsOf(after.flagsOf(now))) {
        flags.add(new FlagChange(now, before.flagsOf(old), after.flagsOf(now)));
      }
    }
  }

  /** Some items, by whether each has a partner of its own with the same key among some others. */
  private record Split<T>(List<T> matched, List<T> unmatched) {
    static <T> Split<T> of(List<T> items, List<T> others, Function<T, ?> key) {
      Map<Object, Integer> partners = new HashMap<>();
      others.forEach(other -> partners.merge(key.apply(other), 1, Integer::sum));
      Split<T> split = new Split<>(new ArrayList<>(), new ArrayList<>());
      for (T item : items) {
        boolean matched = partners.merge(key.apply(item), -1, Integer::sum) >= 0;
        (matched ? split.matched : split.unmatched).add(item);
      }
      return split;
    }
  }
}
