package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.LoneDef;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks at the other patterns of the {@code defm} or loop that makes a dead one. */
final class Siblings {
  /** The statements that make a dead pattern, and may make others. */
  private static final Question<Set<Span>> SUSPECTS =
      RuleContext.question(
          "statements with a dead pattern",
          backend ->
              deadDefs(backend)
                  .filter(def -> LoneDef.of(def, backend).isEmpty())
                  .map(PatternPlaces::statementOf)
                  .collect(Collectors.toSet()));

  private static final Question.Family<String, List<Def>> OF_SUSPECTS =
      RuleContext.family(
          "defs of such statements at a root",
          (backend, root) -> {
            Set<Span> suspects = backend.ask(SUSPECTS);
            return backend.entriesOfRoot(root).stream()
                .map(PatternEntry::def)
                .filter(def -> suspects.contains(PatternPlaces.statementOf(def)))
                .toList();
          });

  /** The statements that make both dead and live patterns. */
  private static final Question<Set<Span>> PARTLY_ALIVE =
      RuleContext.question("partly dead statements", Siblings::partlyAlive);

  private Siblings() {}

  /** Whether the statement that makes a dead def also makes a pattern that may be selected. */
  static boolean someLive(Def dead, RuleContext backend) {
    return backend.ask(PARTLY_ALIVE).contains(PatternPlaces.statementOf(dead));
  }

  private static Stream<Def> deadDefs(RuleContext backend) {
    return backend.ask(Reachability.DEAD_DEFS).stream().map(DeadEntries.DeadDef::def);
  }

  private static Set<Span> partlyAlive(RuleContext backend) {
    Set<Def> dead = deadDefs(backend).collect(Collectors.toSet());
    return backend.ask(BackendQuestions.ROOTS).stream()
        .flatMap(root -> backend.ask(OF_SUSPECTS.about(root)).stream())
        .filter(def -> !dead.contains(def))
        .map(PatternPlaces::statementOf)
        .collect(Collectors.toSet());
  }
}
