package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Removals;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.DroppedPattern;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code dropped-pattern}. */
public final class DroppedPatternRule implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "dropped-pattern",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          true,
          "`llvm-tblgen` leaves a pattern out of the matcher table without a message.",
          """
          This happens when nothing gives a node a type, as with a `REG_SEQUENCE` or
          `COPY_TO_REGCLASS` inside another; add a cast. It also happens when the types fit in no
          hardware mode, or when a constant stands on the left of a commutative operator and no
          commuted form is made. A pattern whose predicates contradict each other is in the table
          but as good as dropped, and is reported too; as `info`, if one of them is
          simply `"false"`.

          A multiclass may leave impossible combinations for `llvm-tblgen` to drop. So apart from a
          missing type, a line is reported only if none of its expansions can be selected.
          """,
          Example.of(
              """
              def : Pat<(i64 (anyext GPR:$a)),
                        (COPY_TO_REGCLASS (COPY_TO_REGCLASS (IMPLICIT_DEF), GPR64), GPR64)>;
              """),
          Example.of(
              """
              def : Pat<(i64 (anyext GPR:$a)), (COPY_TO_REGCLASS GPR:$a, GPR64)>;
              """));

  /** A def that can never be selected. */
  private record Loss(Def def, Diagnostic finding) {}

  /** The defs that have entries, but none that any subtarget would try. */
  private static final Question<Set<Def>> CONTRADICTORY =
      RuleContext.question(
          "contradictory defs",
          backend ->
              backend.ask(Reachability.DEAD_DEFS).stream()
                  .filter(dead -> dead.shadowed().isEmpty())
                  .map(DeadEntries.DeadDef::def)
                  .collect(Collectors.toSet()));

  /** The heads of the defs that have an entry at a root and are not lost. */
  private static final Question.Family<String, Set<Span>> SURVIVORS =
      RuleContext.family("surviving heads", DroppedPatternRule::survivors);

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog report) {
    Map<Span, List<Loss>> byHead = new LinkedHashMap<>();
    Set<Def> seen = new HashSet<>();
    for (DroppedPattern dropped : backend.ask(BackendQuestions.DROPPED)) {
      Def def = dropped.def();
      if (!backend.entriesOf(def).isEmpty() || !seen.add(def)) {
        continue;
      }
      String message =
          PatternPlaces.subject(def) + " is left out of the matcher table: " + why(dropped);
      Diagnostic finding = PAGE.finding(message, dropped.culprit().span());
      for (Diagnostic.Fix cast : dropped.fixes()) {
        finding = finding.withFix(cast);
      }
      if (dropped.reason().isAlwaysAFault()) {
        report.add(finding, def);
      } else {
        byHead.computeIfAbsent(def.span(), key -> new ArrayList<>()).add(new Loss(def, finding));
      }
    }
    for (DeadEntries.DeadDef dead : backend.ask(Reachability.DEAD_DEFS)) {
      if (dead.shadowed().isEmpty()) {
        PatternEntry entry = backend.entriesOf(dead.def()).get(0);
        byHead
            .computeIfAbsent(dead.def().span(), key -> new ArrayList<>())
            .add(new Loss(dead.def(), contradiction(entry, backend)));
      }
    }
    // A line that loses only some of its expansions is not reported.
    for (String root : backend.ask(BackendQuestions.ROOTS)) {
      if (!byHead.isEmpty()) {
        byHead.keySet().removeAll(backend.ask(SURVIVORS.about(root)));
      }
    }
    byHead.values().forEach(losses -> losses.forEach(loss -> report.add(loss.finding, loss.def)));
  }

  private static Set<Span> survivors(RuleContext backend, String root) {
    Set<Def> lost = backend.ask(CONTRADICTORY);
    return backend.entriesOfRoot(root).stream()
        .map(PatternEntry::def)
        .filter(def -> !lost.contains(def))
        .map(Def::span)
        .collect(Collectors.toSet());
  }

  private static String why(DroppedPattern dropped) {
    PatternNode culprit = dropped.culprit();
    return switch (dropped.reason()) {
      case UNTYPED ->
          "nothing gives %s a type. Wrap it in a cast such as (i32 ...).".formatted(culprit);
      case OUTPUT_READ -> {
        Instruction instruction = Trees.instructionOf(culprit);
        yield "it reads $%s, which is in outs. An operand that the pattern does not set belongs in ins."
            .formatted(instruction.operands().get(instruction.resultCount()).name());
      }
      case ENDLESS_FRAGMENT ->
          "%s expands to nothing, since a fragment uses itself. Write the nesting out."
              .formatted(culprit);
      case NO_MODE ->
          "in no hardware mode is there a type for %s. Mend its types or its class."
              .formatted(culprit);
      case CONSTANT_ON_LEFT ->
          "the constant %s is on the left of a commutative operator. Swap the operands."
              .formatted(culprit);
    };
  }

  private static Diagnostic contradiction(PatternEntry entry, RuleContext backend) {
    for (Def predicate : entry.predicates()) {
      if (predicate.find("CondString") instanceof StringValue code
          && code.value().strip().matches("false|0")) {
        String message =
            "%s is never selected, as '%s' turns it off."
                .formatted(PatternPlaces.subject(entry.def()), predicate.label());
        return PAGE.finding(message, PatternPlaces.of(entry))
            .withSeverity(Severity.INFO)
            .causedBy(predicate.span(), predicate.label())
            .withRelated("this is never true", predicate.span());
      }
    }
    String message =
        "%s is never selected: no subtarget meets %s%s. Mend its predicates, or %s."
            .formatted(
                PatternPlaces.subject(entry.def()),
                Trees.listed(entry.predicates().stream().map(Def::label).toList()),
                entry.mode() == null ? "" : " in a hardware mode that fits its types",
                Removals.advice(entry, "remove it", backend));
    return PAGE.finding(message, PatternPlaces.of(entry));
  }
}
