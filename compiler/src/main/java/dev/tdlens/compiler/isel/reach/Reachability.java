package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Keeps the dead entries up to date. Only entries with the same root opcode, or with none, can hide
 * one another, so an edit costs the rivalries whose members or order it changed.
 */
public final class Reachability {

  private final CppFacts cpp;
  private final Coverage coverage;
  private final SortedMap<String, Rivalry> rivalries = new TreeMap<>();

  public Reachability(CppFacts cpp) {
    this.cpp = cpp;
    coverage = new Coverage(cpp);
  }

  /** Whether what it remembers still holds under these facts. */
  public boolean restsOn(CppFacts facts) {
    return cpp == facts;
  }

  public DeadEntries update(PatternSet patterns, Monitor monitor) {
    Map<String, List<PatternEntry>> byRoot = patterns.entriesByRoot();
    Map<String, List<PatternEntry>> rivals =
        byRoot.containsKey(Roots.OPEN) ? withOpenRoots(patterns) : byRoot;
    rivalries.keySet().retainAll(rivals.keySet());
    rivals.forEach(
        (root, entries) -> {
          Rivalry known = rivalries.get(root);
          if (known == null || !known.entries().equals(entries)) {
            List<DeadEntry> losers = losersAmong(root, entries, patterns, monitor);
            rivalries.put(root, new Rivalry(root, entries, losers, patterns));
          }
        });
    return new DeadEntries(patterns, new TreeMap<>(rivalries));
  }

  /** The entries by root, where one that tests no opcode has joined every group. */
  private static Map<String, List<PatternEntry>> withOpenRoots(PatternSet patterns) {
    Map<String, List<PatternEntry>> groups = new HashMap<>();
    patterns.entriesByRoot().keySet().forEach(root -> groups.put(root, new ArrayList<>()));
    for (PatternEntry entry : patterns.entries()) {
      if (Roots.isOpen(entry.source())) {
        groups.values().forEach(group -> group.add(entry));
      } else {
        Objects.requireNonNull(groups.get(Roots.of(entry.source()))).add(entry);
      }
    }
    return groups;
  }

  private List<DeadEntry> losersAmong(
      String root, List<PatternEntry> entries, PatternSet patterns, Monitor monitor) {
    DiscriminationTree tree = new DiscriminationTree();
    List<Flattened> alive = new ArrayList<>();
    List<DeadEntry> dead = new ArrayList<>();
    for (PatternEntry entry : entries) {
      monitor.checkCancelled();
      boolean guest = Roots.isOpen(entry.source()) && !root.equals(Roots.OPEN);
      if (cpp.conditions().of(entry.availability()).isFalse()) {
        if (!guest) {
          dead.add(new DeadEntry(entry, List.of()));
        }
        continue;
      }
      Flattened source = new Flattened(entry);
      List<PatternEntry> winners = guest ? List.of() : winnersOver(source, tree, alive, patterns);
      if (winners.isEmpty()) {
        tree.add(source, alive.size());
        alive.add(source);
      } else {
        dead.add(new DeadEntry(entry, winners));
      }
    }
    return dead;
  }

  private List<PatternEntry> winnersOver(
      Flattened source, DiscriminationTree tree, List<Flattened> alive, PatternSet patterns) {
    List<Overlap> overlaps = new ArrayList<>(0);
    for (int rank : tree.generalisations(source)) {
      Overlap overlap = Overlap.of(alive.get(rank), source, patterns, cpp);
      if (overlap != null) {
        overlaps.add(overlap);
      }
    }
    return overlaps.isEmpty() ? List.of() : coverage.winnersOver(source, overlaps);
  }
}
