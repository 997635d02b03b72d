package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.machine.schedule.ClassSplits;
import dev.tdlens.compiler.machine.schedule.NameRegex;
import dev.tdlens.compiler.machine.schedule.NameTree;
import dev.tdlens.compiler.machine.schedule.Overrides;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code bad-instrw}. */
public final class BadInstrw implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-instrw",
          Group.BUILD_ERRORS,
          "An `InstRW` names no instruction, or one that its model has scheduled already.",
          """
          Each expression of an `instregex` must match the start of some instruction's name. The syntax is
          POSIX's, which has no `\\d` and no empty alternative. An expression without a closing `$` also
          takes every longer name, which is how two `InstRW`s most often come to overlap.

          A model that turns `FullInstRWOverlapCheck` off may have an overlap, and the first `InstRW` then
          wins. It is still an error if the second parts instructions that were scheduled alike so far.
          """,
          Examples.inModel("def : InstRW<[Quick], (instregex \"^ADDJ$\")>;"),
          Examples.inModel("def : InstRW<[Quick], (instregex \"^ADDI$\")>;"));

  private static final Pattern PLAIN_NAME = Pattern.compile("\\^?(\\w+)\\$?");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return ScheduleQuestions.READERS;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog log) {
    Overrides overrides = backend.ask(ScheduleQuestions.OVERRIDES);
    for (Overrides.RegexUse use : overrides.regexUses()) {
      String problem = use.matches() ? null : problemOf(use, overrides.tree());
      if (problem != null) {
        log.add(inside(use.owner(), problem, use.place()), use.owner());
      }
    }
    for (Overrides.Stray stray : overrides.strays()) {
      String problem =
          stray.value()
              + " does not fit here. Write (instrs A, B) with instructions, or (instregex \"A\") with"
              + " strings.";
      log.add(inside(stray.owner(), problem, stray.place()), stray.owner());
    }
    for (Def empty : overrides.empty()) {
      log.add(
          PAGE.finding("This InstRW names no instruction. Add one, or remove it.", empty.span()),
          empty);
    }
    checkOverlaps(overrides, backend, log);
  }

  private static @Nullable String problemOf(Overrides.RegexUse use, NameTree tree) {
    String quoted = "\"" + use.text() + "\"";
    if (use.regex() == null) {
      String fault = NameRegex.faultIn(use.text());
      return fault == null ? null : quoted + " is not a regular expression: " + fault + ".";
    }
    var plain = PLAIN_NAME.matcher(use.text());
    String hint = plain.matches() ? Spelling.hint(plain.group(1), tree.names()) : "";
    if (use.text().contains("\\d")) {
      hint = " Write [0-9] for a digit, since \\d is the letter d here.";
    }
    return "No instruction's name matches "
        + quoted
        + "."
        + (hint.isEmpty() ? " Correct it, or remove it." : hint);
  }

  private static Diagnostic inside(Def instRw, String message, Span place) {
    return PAGE.finding(message, place).withRelated("in this InstRW", instRw.span());
  }

  private static void checkOverlaps(Overrides overrides, RuleContext backend, FindingLog log) {
    Set<Overrides.Overlap> splitting =
        overrides.overlaps().isEmpty() || !overrides.areWhole()
            ? Set.of()
            : ClassSplits.among(overrides, backend.ask(ScheduleQuestions.INSTRUCTIONS));
    overrides
        .overlaps()
        .forEach(
            (overlap, names) -> {
              Def model = overlap.later().def("SchedModel");
              if (model.bit("FullInstRWOverlapCheck") || splitting.contains(overlap)) {
                log.add(onOverlap(overlap, model, names), overlap.later());
              }
            });
  }

  private static Diagnostic onOverlap(Overrides.Overlap overlap, Def model, List<String> names) {
    String message =
        "'%s' has another InstRW for %s. Narrow one of the two, so that each instruction has one."
            .formatted(model.label(), Phrases.quoted(names));
    return PAGE.finding(message, overlap.later().span())
        .withRelated("the other InstRW", overlap.earlier().span());
  }
}
