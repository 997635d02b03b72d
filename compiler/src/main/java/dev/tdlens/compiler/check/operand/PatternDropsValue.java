package dev.tdlens.compiler.check.operand;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.meaning.Counterexample;
import dev.tdlens.compiler.isel.meaning.Prover;

/** {@code pattern-drops-value}. */
public final class PatternDropsValue implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-drops-value",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "The result ignores a value on which the source depends.",
          """
          `llvm-tblgen` rejects a name that the result does not use, unless the source has it twice. Such a
          leaf still matches any value, and the same instructions are selected whatever it is. Often the
          author meant it to be a value computed from the other operands.

          The finding gives two values of the leaf for which the source differs, so uses that cancel,
          as in `(xor $x, $x)`, are not reported. Nor is a source with a guard in C++, which may know the
          value.
          """,
          Example.of(
              """
          def : Pat<(xor (add GPR:$a, GPR:$sign), GPR:$sign), (INC $a, 0)>;
          """),
          Example.of(
              """
          def : Pat<(abs GPR:$a), (INC $a, 0)>;
          """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(Prover.REFUTATIONS, this::check);
  }

  private void check(Prover.Judged refuted, RuleContext backend, FindingLog log) {
    if (refuted.proof().shows(Counterexample.Fault.DROPS_VALUE)) {
      String message =
          "The result leaves out a value that matters: %s. Use it, or match what it must be."
              .formatted(refuted.proof().refutation());
      log.add(PAGE.finding(message, PatternPlaces.of(refuted.entry())), refuted.entry().def());
    }
  }
}
