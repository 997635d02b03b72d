package dev.tdlens.compiler.check.reach;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the dead entries up to date. Only entries with the same root opcode, or with none, can hide
 * one another, so an edit costs the rivalries whose members or order it changed.
 */
public final class Reachability {
  /** The entries that compete for one opcode, in table order, and the losers among them. */
  private record Rivalry(List<PatternEntry> entries, List<DeadEntry> dead) {}

  private final Lowering lowering;
  private final Coverage coverage;
  private final Map<String, Rivalry> rivalries = new HashMap<>();

  public Reachability(Lowering lowering) {
    this.lowering = lowering;
    coverage = new Coverage(lowering);
  }

  /** Whether what it remembers still holds under these facts. */
  public boolean restsOn(Lowering facts) {
    return lowering == facts;
  }

  public DeadEntries update(PatternSet patterns, Monitor monitor) {
    Map<String, List<PatternEntry>> byRoot = byRoot(patterns.entries());
    rivalries.keySet().retainAll(byRoot.keySet());
    List<DeadEntry> dead = new ArrayList<>();
    byRoot.forEach(
        (root, entries) -> {
          Rivalry rivalry = rivalries.get(root);
          if (rivalry == null || !rivalry.entries.equals(entries)) {
            rivalry = new Rivalry(entries, losersAmong(root, entries, patterns, monitor));
            rivalries.put(root, rivalry);
          }
          dead.addAll(rivalry.dead);
        });
    return new DeadEntries(patterns, byRoot, dead);
  }

  /** Groups entries by their root. One that tests no opcode joins every group. */
  private static Map<String, List<PatternEntry>> byRoot(List<PatternEntry> entries) {
    Map<String, List<PatternEntry>> groups = new LinkedHashMap<>();
    List<PatternEntry> open = new ArrayList<>();
    groups.put(Shapes.OPEN, open);
    for (PatternEntry entry : entries) {
      String root = Shapes.rootOf(entry.source());
      List<PatternEntry> group = groups.get(root);
      if (group == open) {
        groups.values().forEach(each -> each.add(entry));
      } else {
        if (group == null) {
          group = new ArrayList<>(open);
          groups.put(root, group);
        }
        group.add(entry);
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
      boolean guest = Shapes.isOpen(entry.source()) && !root.equals(Shapes.OPEN);
      if (lowering.conditions().of(entry).isFalse()) {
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
      Overlap overlap = Overlap.of(alive.get(rank), source, patterns, lowering);
      if (overlap != null) {
        overlaps.add(overlap);
      }
    }
    return overlaps.isEmpty() ? List.of() : coverage.winnersOver(source, overlaps);
  }
}
