package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The questions about dead entries. Only entries with the same root opcode, or with none, can hide
 * one another, so an edit costs the rivalries whose members or order it changed.
 */
public final class Reachability {
  public static final Question<DeadEntries> DEAD_ENTRIES =
      Question.of("dead entries", Reachability::deadEntries);

  /** The defs none of whose entries can win. */
  public static final Question<List<DeadEntries.DeadDef>> DEAD_DEFS =
      Question.of("dead defs", answers -> answers.ask(DEAD_ENTRIES).defs());

  private static final Question<List<PatternEntry>> OPEN =
      BackendQuestions.ENTRIES_OF_ROOT.about(Roots.OPEN);

  private static final Question<Map<String, List<PatternEntry>>> WITH_OPEN_ROOTS =
      Question.of(
          "rivals of all roots", answers -> withOpenRoots(answers.ask(BackendQuestions.PATTERNS)));

  private static final Question.Family<String, List<PatternEntry>> RIVALS =
      Question.family(
          "rivals of a root",
          (answers, root) -> answers.ask(WITH_OPEN_ROOTS).getOrDefault(root, List.of()));

  static final Question.Family<String, Rivalry> RIVALRY =
      Question.family("rivalry", Reachability::rivalry);

  /** A part of a rivalry, whose entries no other can hide. */
  private record Heat(String root, List<PatternEntry> rivals) {}

  private record Outcome(List<DeadEntry> losers, boolean cutShort) {}

  private static final Question.Family<Heat, Outcome> HEAT =
      Question.family("heat of a rivalry", Reachability::decide);

  /** With no more rivals than this, a {@link Specimen} saves nothing. */
  private static final int FEW = 8;

  private final CppFacts cpp;
  private final Coverage coverage;

  /** Whether an entry counts as live although it was not compared with every earlier one. */
  private boolean cutShort;

  Reachability(CppFacts cpp) {
    this.cpp = cpp;
    coverage = new Coverage(cpp);
  }

  private static DeadEntries deadEntries(Answers answers) {
    Map<String, Rivalry> rivalries = new LinkedHashMap<>();
    for (String root : answers.ask(BackendQuestions.ROOTS)) {
      rivalries.put(root, answers.ask(RIVALRY.about(root)));
    }
    return new DeadEntries(rivalries, answers.ask(Selectors.OF_BACKEND), entriesOfDefs(answers));
  }

  private static Rivalry rivalry(Answers answers, String root) {
    boolean alone = answers.ask(OPEN).isEmpty();
    List<PatternEntry> entries =
        answers.ask((alone ? BackendQuestions.ENTRIES_OF_ROOT : RIVALS).about(root));
    Map<PatternEntry, DeadEntry> verdicts = new HashMap<>();
    boolean cutShort = false;
    for (List<PatternEntry> rivals : DiscriminationTree.apart(entries)) {
      Outcome outcome = answers.ask(HEAT.about(new Heat(root, rivals)));
      outcome.losers.forEach(loser -> verdicts.put(loser.entry(), loser));
      cutShort |= outcome.cutShort;
    }
    List<DeadEntry> losers =
        verdicts.isEmpty()
            ? List.of()
            : entries.stream().map(verdicts::get).filter(Objects::nonNull).toList();
    return Rivalry.of(root, losers, cutShort, entriesOfDefs(answers));
  }

  private static Outcome decide(Answers answers, Heat heat) {
    // The patterns serve only to type the entries' own trees, which new types would replace.
    PatternSet patterns = answers.peek(BackendQuestions.PATTERNS);
    Reachability search = new Reachability(answers.ask(BackendQuestions.CPP));
    List<DeadEntry> losers =
        search.losersAmong(heat.root, heat.rivals, patterns, answers.monitor());
    return new Outcome(losers, search.cutShort);
  }

  private static Function<Def, List<PatternEntry>> entriesOfDefs(Answers answers) {
    return def -> answers.ask(BackendQuestions.ENTRIES_OF_DEF.about(def));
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

  List<DeadEntry> losersAmong(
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
        cutShort |= tree.wasCutShort();
        tree.add(source, alive.size());
        alive.add(source);
      } else {
        dead.add(new DeadEntry(entry, winners));
      }
    }
    return dead;
  }

  /** Whether some entries, if they came first, would take anything from others. */
  boolean overlaps(List<PatternEntry> first, List<PatternEntry> others, PatternSet patterns) {
    DiscriminationTree tree = new DiscriminationTree();
    List<Flattened> sources = first.stream().map(Flattened::new).toList();
    for (int rank = 0; rank < sources.size(); rank++) {
      tree.add(sources.get(rank), rank);
    }
    return others.stream()
        .map(Flattened::new)
        .anyMatch(
            other ->
                tree.generalisations(other).stream()
                    .anyMatch(rank -> Overlap.of(sources.get(rank), other, patterns, cpp) != null));
  }

  private List<PatternEntry> winnersOver(
      Flattened source, DiscriminationTree tree, List<Flattened> alive, PatternSet patterns) {
    List<Integer> ranks = tree.generalisations(source);
    if (ranks.size() > FEW) {
      Specimen specimen = new Specimen(source, cpp);
      if (ranks.stream().map(alive::get).allMatch(specimen::escapes)) {
        return List.of();
      }
    }
    List<Overlap> overlaps = new ArrayList<>(0);
    for (int rank : ranks) {
      Overlap overlap = Overlap.of(alive.get(rank), source, patterns, cpp);
      if (overlap != null) {
        overlaps.add(overlap);
      }
    }
    return overlaps.isEmpty() ? List.of() : coverage.winnersOver(source, overlaps);
  }
}
