package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks at the other patterns of the {@code defm} or loop that makes a dead one. */
final class Siblings {
  private static final Question<Set<Def>> DEAD =
      RuleContext.question(
          "dead defs as a set",
          backend ->
              backend.ask(Reachability.DEAD_DEFS).stream()
                  .map(DeadEntries.DeadDef::def)
                  .collect(Collectors.toSet()));

  private static final Question.Family<String, Set<Span>> PARTLY_ALIVE_AT_ROOT =
      RuleContext.family("partly dead statements of a root", Siblings::partlyAlive);

  private static final Question<Set<Span>> WITH_DEAD_DEFS =
      RuleContext.question(
          "statements with dead defs",
          backend ->
              backend.ask(DEAD).stream()
                  .map(PatternPlaces::statementOf)
                  .collect(Collectors.toSet()));

  /** The statements that make both dead and live patterns. */
  private static final Question<Set<Span>> PARTLY_ALIVE =
      RuleContext.question(
          "partly dead statements",
          backend ->
              backend.ask(BackendQuestions.ROOTS).stream()
                  .flatMap(root -> backend.ask(PARTLY_ALIVE_AT_ROOT.about(root)).stream())
                  .collect(Collectors.toSet()));

  private Siblings() {}

  /** Whether the statement that makes a dead def also makes a pattern that may be selected. */
  static boolean someLive(Def dead, RuleContext backend) {
    return backend.ask(PARTLY_ALIVE).contains(PatternPlaces.statementOf(dead));
  }

  private static Set<Span> partlyAlive(RuleContext backend, String root) {
    Set<Def> dead = backend.ask(DEAD);
    return backend.entriesOfRoot(root).stream()
        .map(PatternEntry::def)
        .filter(def -> !dead.contains(def))
        .map(PatternPlaces::statementOf)
        .filter(backend.ask(WITH_DEAD_DEFS)::contains)
        .collect(Collectors.toSet());
  }
}
