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
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.machine.schedule.ModelUsage;
import dev.tdlens.compiler.record.Def;
import java.util.List;

/** {@code undefined-write}. */
public final class UndefinedWrite implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "undefined-write",
          Group.BUILD_ERRORS,
          "A model gives no meaning, or two, to a write or read that an instruction uses.",
          """
          Once a model has any `WriteRes`, it needs a `WriteRes` or a `SchedAlias` for each write in use, and
          a `ReadAdvance` or an alias for each read. That holds even if it is not complete, does not support
          the instruction, or replaces the instruction's writes by an `InstRW`. For what a processor cannot
          run, define the write with `Unsupported = true`.
          """,
          example(""),
          example("def : WriteRes<WriteMul, [ALU]>;"));

  private static final int MOST_PLACES = 10;

  private static String example(String line) {
    return """
        def WriteMul : SchedWrite;
        def MUL : RR<"mul">, Sched<[WriteMul]>;
        """
        + Examples.inModel(line);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.SUBTARGET);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(ScheduleQuestions.EACH_MODEL, this::check);
  }

  private void check(MachineModel model, RuleContext backend, FindingLog log) {
    if (!model.costsWrites()) {
      return;
    }
    ModelUsage usage = backend.ask(ScheduleQuestions.USAGE.about(model));
    if (!usage.missing().isEmpty()) {
      log.add(onMissing(model.def(), List.copyOf(usage.missing())), model.def());
    }
    for (Def alias : usage.ambiguous()) {
      String message =
          "'%s' has another alias, or variants of its own, in '%s'. Keep only one meaning."
              .formatted(alias.def("MatchRW").label(), model.def().label());
      log.add(
          PAGE.finding(message, alias.span())
              .withRelated("what this alias stands for", alias.def("AliasRW").span()),
          alias);
    }
  }

  private static Diagnostic onMissing(Def model, List<Def> missing) {
    Def first = missing.get(0);
    String remedy =
        first.isA("SchedVariant")
            ? "'%s' has variants only in another model, so give it an alias in this one."
            : first.isA("SchedWrite")
                ? "Add a line such as `def : WriteRes<%s, [...]>;` to the model."
                : "Add a line such as `def : ReadAdvance<%s, 0>;` to the model.";
    String message =
        "'%s' does not define %s, which instructions use. %s"
            .formatted(model.label(), Phrases.named(missing), remedy.formatted(first.label()));
    Diagnostic finding = PAGE.finding(message, model.span());
    for (Def each : missing.subList(0, Math.min(missing.size(), MOST_PLACES))) {
      finding = finding.withRelated("'" + each.label() + "' is declared here", each.span());
    }
    return finding;
  }
}
