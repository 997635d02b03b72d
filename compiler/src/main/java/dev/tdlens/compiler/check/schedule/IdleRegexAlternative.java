package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.schedule.NameRegex;
import dev.tdlens.compiler.machine.schedule.Overrides;
import dev.tdlens.grammar.text.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code idle-regex-alternative}. */
public final class IdleRegexAlternative implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "idle-regex-alternative",
          Group.SCHEDULING,
          Severity.WARNING,
          /* onByDefault= */ false,
          "One alternative in an `instregex` matches no instruction.",
          """
          LLVM is content if the whole expression matches anything. If an alternative is misspelt, or its
          instruction has been renamed, that instruction falls back on its generic schedule in silence.
          Correct the alternative or remove it.

          The rule is off by default, since most such alternatives in LLVM's own models are left over and
          harmless. A line that a multiclass or loop repeats is reported only if the alternative is idle
          each time.
          """,
          Example.of(Examples.inModel("def : InstRW<[Quick], (instregex \"^(ADDI|IMC)$\")>;")),
          Example.of(Examples.inModel("def : InstRW<[Quick], (instregex \"^(ADDI|INC)$\")>;")));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog log) {
    Overrides overrides = backend.ask(ScheduleQuestions.OVERRIDES);
    Map<Span, Overrides.RegexUse> firstUse = new LinkedHashMap<>();
    Map<Span, Set<String>> idle = new HashMap<>();
    for (Overrides.RegexUse use : overrides.regexUses()) {
      NameRegex regex = use.regex();
      if (regex != null && use.matches()) {
        List<String> here = overrides.tree().idleIn(regex);
        firstUse.putIfAbsent(use.place(), use);
        idle.computeIfAbsent(use.place(), key -> new LinkedHashSet<>(here)).retainAll(here);
      }
    }
    firstUse.forEach(
        (place, use) -> {
          Set<String> alternatives = idle.getOrDefault(place, Set.of());
          if (!alternatives.isEmpty()) {
            String message =
                "In \"%s\", no instruction is matched by way of %s. Correct that, or remove it."
                    .formatted(use.text(), Phrases.quoted(alternatives));
            log.add(PAGE.finding(message, place), use.owner());
          }
        });
  }
}
