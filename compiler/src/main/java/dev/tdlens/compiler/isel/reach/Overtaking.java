package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Priority;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What would come of lifting a shadowed pattern above its winners.
 *
 * @param addedComplexity the least that lifts it
 * @param victim an entry of a def that is live now, and would then be dead
 */
public record Overtaking(int addedComplexity, Optional<PatternEntry> victim) {
  /** Nothing if no complexity helps, as when a scalar pattern hides a vector one. */
  public static final Question.Family<DeadEntry, Optional<Overtaking>> OF =
      Question.family("overtaking", Overtaking::of);

  private static final Question.Family<String, List<List<PatternEntry>>> GROUPS =
      Question.family("groups of a root", Overtaking::groups);

  private static List<List<PatternEntry>> groups(Answers answers, String root) {
    return List.copyOf(
        DiscriminationTree.apart(answers.ask(BackendQuestions.ENTRIES_OF_ROOT.about(root))));
  }

  private static Optional<Overtaking> of(Answers answers, DeadEntry dead) {
    PatternEntry loser = dead.entry();
    int highest =
        dead.winners().stream().mapToInt(each -> each.priority().complexity()).max().orElseThrow();
    int lift = highest - loser.priority().complexity() + 1;
    Priority lifted = loser.priority().raisedBy(lift);
    if (dead.winners().stream().anyMatch(winner -> winner.priority().compareTo(lifted) < 0)) {
      return Optional.empty();
    }
    return Optional.of(
        new Overtaking(loser.addedComplexity() + lift, victimOf(loser, lift, answers)));
  }

  /** Runs the rivalry again in the order that the lift would give. */
  private static Optional<PatternEntry> victimOf(PatternEntry loser, int lift, Answers answers) {
    Def def = loser.def();
    String root = Roots.of(loser.source());
    Set<PatternEntry> dead = answers.ask(Reachability.RIVALRY.about(root)).losers().keySet();
    CppFacts cpp = answers.ask(BackendQuestions.CPP);
    PatternSet patterns = answers.peek(BackendQuestions.PATTERNS);
    List<PatternEntry> lifted =
        answers.ask(BackendQuestions.ENTRIES_OF_DEF.about(def)).stream()
            .filter(entry -> Roots.of(entry.source()).equals(root))
            .toList();
    List<PatternEntry> live =
        answers.ask(GROUPS.about(root)).stream()
            .filter(group -> lifted.stream().anyMatch(group::contains))
            .flatMap(List::stream)
            .filter(entry -> !dead.contains(entry))
            .toList();
    Reachability reachability = new Reachability(cpp);
    if (!reachability.overlaps(lifted, live, patterns)) {
      return Optional.empty();
    }
    List<PatternEntry> rivals =
        Stream.concat(live.stream().filter(entry -> entry.def() != def), lifted.stream())
            .sorted(Comparator.comparing(e -> e.priority().raisedBy(e.def() == def ? lift : 0)))
            .toList();
    List<PatternEntry> hidden =
        reachability.losersAmong(root, rivals, patterns, answers.monitor()).stream()
            .map(DeadEntry::entry)
            .filter(entry -> entry.def() != def)
            .toList();
    return hidden.stream()
        .filter(
            victim ->
                answers.ask(BackendQuestions.ENTRIES_OF_DEF.about(victim.def())).stream()
                    .allMatch(entry -> dead.contains(entry) || hidden.contains(entry)))
        .findFirst();
  }
}
