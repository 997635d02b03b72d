package dev.tdlens.compiler.check.operand;

import dev.tdlens.compiler.check.isel.Trees;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.record.Def;
import java.util.function.Consumer;

/** {@code guard-under-complex-pattern}. */
public final class GuardUnderComplexPattern implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "guard-under-complex-pattern",
          Group.WRONG_CODE,
          Severity.INFO,
          false,
          "A predicate on an operand of a `ComplexPattern` is never tested.",
          """
          The operands of a `ComplexPattern` only give names to what its C++ function returns. A predicate
          on one of them looks like a guard, but the matcher never calls it. Check the range in the
          function, or match the shape with ordinary nodes.

          The rule is off by default, because the function usually does check the range.
          """,
          Example.of(
              """
          def Address : ComplexPattern<i32, 2, "selectAddress">;
          def : Pat<(i32 (ctpop (Address GPR:$base, uimm4:$k))), (INC $base, $k)>;
          """),
          Example.of(
              """
          def : Pat<(i32 (ctpop (add GPR:$base, uimm4:$k))), (INC $base, $k)>;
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
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    Trees.eachEdge(
        entry.source(),
        (parent, child) -> {
          if (parent.symbol() instanceof ComplexPattern complex && !child.predicates().isEmpty()) {
            Def guard = child.predicates().get(child.predicates().size() - 1).predicate().def();
            String message =
                "'%s' is never tested, since the operands of '%s' are what %s returns. That function must keep to the same range."
                    .formatted(guard.name(), complex.name(), complex.function());
            report.accept(PAGE.finding(message, child.span()));
          }
        });
  }
}
