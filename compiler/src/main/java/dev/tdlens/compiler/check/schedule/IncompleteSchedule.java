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
import dev.tdlens.compiler.machine.schedule.Overrides;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.UnsetValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code incomplete-schedule}. */
public final class IncompleteSchedule implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "incomplete-schedule",
          Group.BUILD_ERRORS,
          "A model that calls itself complete has no schedule for an instruction.",
          """
          `CompleteModel` is on unless a model turns it off. Each instruction then needs a write in its
          `Sched<[...]>`, an `InstRW` of that model, or an itinerary class if the model has itineraries.
          Exempt are instructions with `hasNoSchedulingInfo`, and those with a predicate that is among the
          model's `UnsupportedFeatures`.

          The finding is on the instruction. It is on the model if that lacks more than ten instructions,
          or one of LLVM's own such as `COPY`.
          """,
          example("ADD, ADDI"),
          example("ADD, ADDI, INC"));

  /** A model that lacks more than this is unfinished, and its instructions are not to blame. */
  private static final int FEW = 10;

  private static String example(String instructions) {
    return """
        def Tiny : SchedMachineModel;
        def : ProcessorModel<"tiny", Tiny, []>;
        let SchedModel = Tiny in {
          def Quick : SchedWriteRes<[]>;
          def : InstRW<[Quick], (instrs COPY, %s)>;
        }
        """
        .formatted(instructions);
  }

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
    List<MachineModel> complete =
        backend.ask(ScheduleQuestions.MODELS).stream().filter(MachineModel::isComplete).toList();
    if (complete.isEmpty()) {
      return;
    }
    Overrides overrides = backend.ask(ScheduleQuestions.OVERRIDES);
    List<Def> dependent =
        backend.ask(ScheduleQuestions.INSTRUCTIONS).stream()
            .filter(each -> needsModel(each, overrides))
            .toList();
    Map<Def, List<Def>> modelsByInstruction = new LinkedHashMap<>();
    for (MachineModel model : complete) {
      List<Def> lacking = dependent.stream().filter(each -> lacks(model, each, overrides)).toList();
      if (lacking.size() > FEW || lacking.stream().anyMatch(IncompleteSchedule::isGeneric)) {
        log.add(onModel(model.def(), lacking), model.def());
      } else {
        for (Def each : lacking) {
          modelsByInstruction.computeIfAbsent(each, key -> new ArrayList<>()).add(model.def());
        }
      }
    }
    modelsByInstruction.forEach((each, models) -> log.add(onInstruction(each, models), each));
  }

  /** An empty {@code Sched<[]>} is excused only until anything else schedules the instruction. */
  private static boolean needsModel(Def instruction, Overrides overrides) {
    if (instruction.bit("hasNoSchedulingInfo") || !Timetable.ownWrites(instruction).isEmpty()) {
      return false;
    }
    return instruction.get("SchedRW") == UnsetValue.UNSET
        || instruction.list("SchedRW").size() > 0
        || Timetable.itineraryOf(instruction) != null
        || overrides.mention(instruction);
  }

  private static boolean lacks(MachineModel model, Def instruction, Overrides overrides) {
    return overrides.areWholeIn(model)
        && !(model.hasItineraries() && Timetable.itineraryOf(instruction) != null)
        && overrides.of(instruction, model) == null
        && !model.excludes(instruction);
  }

  private static boolean isGeneric(Def instruction) {
    return instruction.string("Namespace").equals("TargetOpcode");
  }

  private static Diagnostic onModel(Def model, List<Def> lacking) {
    String message =
        "'%s' is a complete model, but has no schedule for %s. Add an InstRW, or set CompleteModel = 0"
            + " until the model is finished.";
    Diagnostic finding =
        PAGE.finding(message.formatted(model.label(), Phrases.named(lacking)), model.span());
    for (Def each : lacking.subList(0, Math.min(lacking.size(), FEW))) {
      finding = finding.withRelated("'" + each.label() + "' has no schedule", each.span());
    }
    return finding;
  }

  private static Diagnostic onInstruction(Def instruction, List<Def> models) {
    String message =
        "'%s' has no schedule in %s, which must cover every instruction. Give it a write in"
            + " Sched<[...]>, add it to an InstRW there, or list its predicate in the model's"
            + " UnsupportedFeatures.%s";
    String pseudo =
        instruction.bit("isPseudo")
            ? " A pseudo that is gone before scheduling can set hasNoSchedulingInfo."
            : "";
    Diagnostic finding =
        PAGE.finding(
            message.formatted(instruction.label(), Phrases.named(models), pseudo),
            instruction.span());
    for (Def model : models) {
      finding = finding.withRelated("'" + model.label() + "' is a complete model", model.span());
    }
    return finding;
  }
}
