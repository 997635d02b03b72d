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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Looks at the other patterns of the {@code defm} or loop that makes a dead one. */
final class Siblings {
  private static final Question.Family<String, Map<Span, List<Def>>> DEFS_BY_STATEMENT =
      RuleContext.family(
          "statements of a root",
          (backend, root) ->
              backend.entriesOfRoot(root).stream()
                  .map(PatternEntry::def)
                  .distinct()
                  .collect(Collectors.groupingBy(PatternPlaces::statementOf)));

  /** The statements that make both dead and live patterns. */
  private static final Question<Set<Span>> PARTLY_ALIVE =
      RuleContext.question("partly dead statements", Siblings::partlyAlive);

  private Siblings() {}

  /** Whether the statement that makes a dead def also makes a pattern that may be selected. */
  static boolean someLive(Def dead, RuleContext backend) {
    return backend.ask(PARTLY_ALIVE).contains(PatternPlaces.statementOf(dead));
  }

  private static Set<Span> partlyAlive(RuleContext backend) {
    Set<Def> dead =
        backend.ask(Reachability.DEAD_DEFS).stream()
            .map(DeadEntries.DeadDef::def)
            .collect(Collectors.toSet());
    Set<Span> suspects = dead.stream().map(PatternPlaces::statementOf).collect(Collectors.toSet());
    Set<Span> found = new HashSet<>();
    for (String root : backend.ask(BackendQuestions.ROOTS)) {
      Map<Span, List<Def>> statements = backend.ask(DEFS_BY_STATEMENT.about(root));
      for (Span statement : statements.size() < suspects.size() ? statements.keySet() : suspects) {
        if (suspects.contains(statement)
            && !dead.containsAll(statements.getOrDefault(statement, List.of()))) {
          found.add(statement);
        }
      }
    }
    return found;
  }
}
