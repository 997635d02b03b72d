package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.LoneDef;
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
import dev.tdlens.compiler.isel.global.GlobalFate;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.reach.Overtaking;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.isel.reach.Selectors;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code shadowed-pattern}. */
public final class ShadowedPattern implements Rule {
  private static final int MOST_WINNERS = 4;

  private static final RulePage PAGE =
      new RulePage(
          "shadowed-pattern",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          true,
          "An earlier entry of the matcher table always wins.",
          """
          The matcher tries patterns by falling complexity, then by rising cost, then in the order
          of definition, and takes the first that matches. A pattern whose every case is taken by
          earlier ones is never selected. Raise its `AddedComplexity`, narrow the winner, or remove
          the pattern. The message names an `AddedComplexity` only if that leaves the winner something
          to select. In the editor, the winner's line is marked too, and offers the same fixes.

          A winner may need fewer features or implied ones, take a wider range of constants, or be
          one of several that cover the pattern between them. A check that can fail, such as equal
          operands, a folded load or C++ that tdlens cannot read, hides only patterns that make the
          same check. So a finding is certain, and silence is not.

          The rule reports a pattern only when all its commuted variants, alternatives and hardware
          modes are dead. `tdlens table --dead` and the hover show the single entries.

          The patterns that lose to one `def` or `defm` are one finding, and so are those of a file that differ
          from their winners by the same predicates. It is `info` if GlobalISel imports the pattern
          and may still select it, as when the two differ in their register banks. It is also `info` if the loss looks meant: the
          instruction is `isAsmParserOnly`, a pseudo instruction that stands for it wins,
          one class gives the same pattern to an instruction with other registers or to one that is spelt
          alike and has other `TSFlags`, or a cheaper result
          takes some of the cases of a loop.
          """,
          Example.of(
              """
              let AddedComplexity = 10 in
              def : Pat<(add GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;
              def : Pat<(add GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;
              """),
          Example.of(
              """
              def : Pat<(add GPR:$a, simm8:$k), (ADDI $a, simm8:$k)>;
              let AddedComplexity = 10 in
              def : Pat<(add GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;
              """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public boolean needsSelectionDag() {
    return true;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(Reachability.DEAD_DEFS, this::check);
  }

  private void check(DeadEntries.DeadDef dead, RuleContext backend, FindingLog report) {
    if (CatchAllPattern.leavesToOthers(dead) && DuplicatePattern.twinOf(dead) == null) {
      report.add(describe(dead.shadowed(), backend), dead.def());
    }
  }

  private static Diagnostic describe(List<DeadEntry> entries, RuleContext backend) {
    DeadEntry first = entries.get(0);
    PatternEntry entry = first.entry();
    PatternEntry rival = first.winners().get(0);
    Selectors selectors = backend.selectors();
    String message =
        "%s is never selected%s: %s."
            .formatted(PatternPlaces.subject(entry.def()), selectors.qualifier(), first.describe());
    Diagnostic finding = PAGE.finding(message, PatternPlaces.of(entry));
    List<String> unheeded = unheededPredicates(entry, rival);
    if (unheeded.isEmpty()) {
      finding =
          finding.causedBy(PatternPlaces.causeOfLoss(rival, entry), PatternPlaces.keyOf(rival));
    } else {
      finding =
          finding
              .saying(
                  " It needs " + Trees.listed(unheeded) + ", which the winner does not rule out.")
              .causedBy(
                  List.of(PatternPlaces.of(entry).anchor().path(), unheeded),
                  PatternPlaces.keyOf(rival));
    }
    GlobalFate global = backend.globalFateOf(entries);
    String design = MeantLosses.design(entry, rival, backend);
    if (design != null) {
      finding = finding.withSeverity(Severity.INFO).saying(" This looks meant, as " + design + ".");
    } else if (global.mayUse()) {
      finding = finding.withSeverity(Severity.INFO).saying(global.remark());
    } else {
      finding = withRepairs(finding.saying(global.remark()), first, backend);
    }
    Set<Span> named = new HashSet<>();
    for (DeadEntry dead : entries) {
      for (PatternEntry winner : dead.winners()) {
        if (winner.def() != entry.def()
            && named.size() < MOST_WINNERS
            && named.add(PatternPlaces.of(winner))) {
          String note = DeadEntry.nameOf(winner) + " matches " + winner.source() + " first";
          finding = finding.withRelated(note, PatternPlaces.ofRival(winner, entry));
        }
      }
    }
    return backend.withEvidence(finding, entry);
  }

  /**
   * The predicates that are all that sets a pattern apart from its winner. Many patterns of a file
   * lose for want of them when a whole family is written again for one feature.
   */
  private static List<String> unheededPredicates(PatternEntry entry, PatternEntry winner) {
    return entry.priority().equals(winner.priority())
        ? entry.predicates().stream()
            .filter(predicate -> !winner.predicates().contains(predicate))
            .map(Def::label)
            .toList()
        : List.of();
  }

  private static Diagnostic withRepairs(Diagnostic finding, DeadEntry dead, RuleContext backend) {
    PatternEntry entry = dead.entry();
    String removal = Removals.advice(entry, "remove it", backend);
    Diagnostic advised =
        dead.winners().stream().allMatch(winner -> DuplicatePattern.rewritesAlike(entry, winner))
            ? finding.saying(" Both select the same, so " + removal + ".")
            : withLift(finding, dead, "the winner, or " + removal + ".", backend);
    return Removals.inferredFlags(entry, backend).isPresent()
        ? advised
        : Removals.offer(advised, entry.def(), "Remove the dead pattern", false, backend);
  }

  /** A line of a loop or multiclass gets no AddedComplexity, which would lift all its copies. */
  private static Diagnostic withLift(
      Diagnostic finding, DeadEntry dead, String rest, RuleContext backend) {
    Optional<LoneDef> statement = LoneDef.of(dead.entry().def(), backend);
    Optional<Overtaking> lift = statement.flatMap(lone -> backend.ask(Overtaking.OF.about(dead)));
    if (lift.isEmpty()) {
      return finding.saying(" Narrow " + rest);
    } else if (lift.get().victim().isPresent()) {
      PatternEntry hidden = lift.get().victim().get();
      String victim =
          dead.winners().equals(List.of(hidden)) ? "the winner" : DeadEntry.nameOf(hidden);
      return finding.saying(
          " A higher AddedComplexity would only hide " + victim + " instead. Narrow " + rest);
    }
    String value = Integer.toString(lift.get().addedComplexity());
    String title =
        "Give %s AddedComplexity = %s, to select it instead of %s"
            .formatted(
                DeadEntry.nameOf(dead.entry()), value, DeadEntry.nameOf(dead.winners().get(0)));
    Diagnostic.Edit edit = statement.orElseThrow().setting("AddedComplexity", value);
    return finding
        .saying(" Give it AddedComplexity = " + value + ", narrow " + rest)
        .withFix(new Diagnostic.Fix(title, false, List.of(edit)));
  }
}
