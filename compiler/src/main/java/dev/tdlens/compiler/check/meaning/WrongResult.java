package dev.tdlens.compiler.check.meaning;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.meaning.Counterexample.Fault;
import dev.tdlens.compiler.isel.meaning.Lesson;
import dev.tdlens.compiler.isel.meaning.Proof;
import dev.tdlens.compiler.isel.meaning.Prover;
import dev.tdlens.compiler.isel.meaning.TreeText;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.logic.Condition;
import java.util.List;
import java.util.Objects;

/** {@code wrong-result}. */
public final class WrongResult implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "wrong-result",
          RulePage.Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A pattern's result does not compute what its source says.",
          """
          `llvm-tblgen` checks only the types of a result. Swapped operands, signed for unsigned
          and a missing extension all pass it. A pattern whose result is one instruction says what
          that instruction computes, so the other patterns can be run on sample values. The finding
          gives inputs on which the two sides differ, and points at the patterns that gave each
          instruction its meaning. Mend this pattern, or one of those.

          A pattern that more patterns contradict than support is blamed alone. Where the two sides are
          equally many, both are marked. A `?` in a value stands for bits that no pattern defines.

          Unknown is not wrong: a pattern that rests on a target's own node, on undefined bits or on a
          guard in C++ is not reported. The finding is `info` if a predicate that cannot be read may
          excuse it, as one for fast math would excuse a difference in NaNs, signed zeros or rounding.
          `tdlens prove` lists what was checked.
          """,
          example("$b, $a"),
          example("$a, $b"));

  private static RulePage.Example example(String operands) {
    return RulePage.Example.of(
        """
        def SLT : RR<"slt">;
        def XORI : RI<"xori", simm8>;
        def : Pat<(i32 (setlt GPR:$a, GPR:$b)), (SLT $a, $b)>;
        def : Pat<(xor GPR:$a, simm8:$k), (XORI $a, $k)>;
        def : Pat<(i32 (setge GPR:$a, GPR:$b)), (XORI (SLT %s), 1)>;
        """
            .formatted(operands));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(Prover.REFUTATIONS, WrongResult::report);
  }

  private static void report(Prover.Judged refuted, RuleContext backend, FindingLog log) {
    PatternEntry entry = refuted.entry();
    Proof proof = refuted.proof();
    if (proof.shows(Fault.DROPS_VALUE)) {
      return;
    }
    Severity severity = mayBeExcused(refuted, backend) ? Severity.INFO : Severity.WARNING;
    String claim =
        "%s does not compute %s"
            .formatted(TreeText.of(entry.result()), TreeText.of(entry.source()));
    Lesson culprit = proof.culprit();
    if (culprit != null) {
      String message =
          "This says that %s, and several patterns are wrong by it while none is right. Check it first. For example, %s: %s."
              .formatted(culprit.statement(), claim, proof.refutation());
      Diagnostic finding = Diagnostic.of(PAGE.code(), severity, message, LessonPlaces.of(culprit));
      log.add(finding.withRelated(claim, PatternPlaces.of(entry)), entry.def());
      return;
    }
    String message =
        proof.shows(Fault.TIED)
            ? "Either this pattern is wrong, or another with the same instructions. By the other, %s: %s."
                .formatted(claim, proof.refutation())
            : "%s: %s.".formatted(claim, proof.refutation());
    Diagnostic finding = Diagnostic.of(PAGE.code(), severity, message, PatternPlaces.of(entry));
    log.add(
        backend.withEvidence(LessonPlaces.showing(finding, proof.lessons()), entry), entry.def());
  }

  /**
   * A predicate that cannot be read may allow loose arithmetic. Two of them may also exclude each
   * other, so that no subtarget has both the pattern and a lesson. A lesson of another mode is
   * heard only on what holds in both.
   */
  private static boolean mayBeExcused(Prover.Judged refuted, RuleContext backend) {
    Conditions conditions = backend.cpp().conditions();
    Condition own = conditions.of(refuted.entry().predicates());
    List<Condition> unread =
        refuted.proof().lessons().stream()
            .filter(lesson -> !lesson.isOfOtherMode(refuted.entry()))
            .map(Lesson::entry)
            .filter(Objects::nonNull)
            .map(each -> conditions.of(each.predicates()))
            .filter(each -> !each.isReadable())
            .toList();
    if (Objects.requireNonNull(refuted.proof().counterexample()).corner()) {
      return !own.isReadable() || !unread.isEmpty();
    }
    return !own.isReadable()
        && unread.stream()
            .anyMatch(each -> !own.and(each.not()).isFalse() && !each.and(own.not()).isFalse());
  }
}
