package dev.tdlens.compiler.check.convention;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.convention.ArgumentFlow;
import dev.tdlens.compiler.machine.convention.ConventionRule;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Set;

/** {@code hidden-convention-rule}. */
public final class HiddenConventionRule implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "hidden-convention-rule",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          /* onByDefault= */ true,
          "Earlier rules of a calling convention leave no argument for a later one.",
          """
          The rules are tried in order. A rule never applies if each of its types has been put on the stack,
          changed to another type or placed by a `CCDelegateTo` before it, or if earlier rules hand out all
          its registers. Moving the rule up changes the ABI; removing it changes nothing.

          It is `info` if the hidden rule would only do what the earlier one does, or is a last resort on the
          stack. An earlier rule under a `CCIf` counts only if the later one has the same test, and nothing
          is concluded across a `CCCustom`.
          """,
          example("CCAssignToStack<4, 4>", "CCAssignToReg<[R0, R1]>"),
          example("CCAssignToReg<[R0, R1]>", "CCAssignToStack<4, 4>"));

  private static final Question<Set<Def>> TYPES =
      RuleContext.question("value types", backend -> Set.copyOf(backend.defsOf("ValueType")));

  private static Example example(String first, String second) {
    return Example.of(
        """
        def CC_Demo : CallingConv<[
          CCIfType<[i32], %s>,
          CCIfType<[i32], %s>
        ]>;
        """
            .formatted(first, second));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("CallingConv"), this::check);
  }

  private void check(Def convention, RuleContext backend, FindingLog log) {
    List<ConventionRule> rules = ConventionRule.allOf(convention);
    for (int i = 1; i < rules.size(); i++) {
      ConventionRule rule = rules.get(i);
      List<ConventionRule> hiders =
          ArgumentFlow.hiders(rules.subList(0, i), rule, backend.ask(TYPES));
      if (hiders.isEmpty()) {
        continue;
      }
      List<Span> places = RulePlaces.of(convention, backend.program());
      boolean harmless =
          hiders.stream().allMatch(hider -> hider.action() == rule.action())
              || (rule.alwaysPlaces() && i == rules.size() - 1);
      String message =
          "Rule %d of '%s' never applies, since %s. %s"
              .formatted(
                  i + 1,
                  convention.label(),
                  reason(rule, hiders),
                  harmless
                      ? "It can be removed."
                      : "If it is meant to apply, move it up or narrow the earlier rule; that changes"
                          + " the ABI.");
      Diagnostic finding =
          PAGE.finding(message, places.get(i))
              .withSeverity(harmless ? Severity.INFO : Severity.WARNING);
      for (ConventionRule hider : hiders) {
        finding = finding.withRelated("this rule comes first", places.get(rules.indexOf(hider)));
      }
      log.add(finding, convention);
    }
  }

  private static String reason(ConventionRule rule, List<ConventionRule> hiders) {
    String arguments =
        rule.types() == null
            ? "every argument"
            : "every " + Phrases.named(rule.types()).replace("'", "");
    ConventionRule only = hiders.get(0);
    if (hiders.stream().allMatch(hider -> !hider.registers().isEmpty())) {
      return "its registers are all taken by then";
    } else if (hiders.size() > 1) {
      return "earlier rules deal with " + arguments;
    }
    Def newType = only.newType();
    if (newType != null) {
      return "an earlier rule turns " + arguments + " into " + newType.label();
    }
    return only.alwaysPlaces()
        ? "an earlier rule puts " + arguments + " on the stack"
        : "'" + only.action().def("CC").label() + "' places " + arguments + " before it";
  }
}
