package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.machine.schedule.Demands;
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.machine.schedule.ModelUsage;
import dev.tdlens.compiler.machine.schedule.NameTree;
import dev.tdlens.compiler.machine.schedule.Overrides;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The scheduling models as questions. None of them reads a pattern. The regular expressions run
 * again only when the names of the instructions change, or for an expression that is new.
 */
public final class ScheduleQuestions {
  /** The back ends that read the models. Only {@code subtarget} goes on to their costs. */
  static final List<BackEnd> READERS = List.of(BackEnd.SUBTARGET, BackEnd.INSTR_INFO);

  /** Without those that override a generic instruction, which a new pattern may renumber. */
  public static final Question<List<Def>> INSTRUCTIONS =
      RuleContext.question(
          "scheduled instructions",
          backend ->
              backend.defsOf("Instruction").stream()
                  .filter(each -> !each.isA("TargetSpecializedStandardPseudoInstruction"))
                  .toList());

  /** The defs of a class in the order in which LLVM reads them. An edit seldom changes it. */
  static final Question.Family<String, List<Def>> BY_NAME =
      RuleContext.family(
          "defs by name",
          (backend, className) -> backend.target().records().derivedFromByName(className));

  private static final Question<List<String>> NAMES =
      RuleContext.question(
          "names of instructions",
          backend ->
              backend.defsOf("InstRW").isEmpty()
                  ? List.of()
                  : backend.ask(INSTRUCTIONS).stream().map(Def::name).sorted().distinct().toList());

  private static final Question<NameTree> TREE =
      RuleContext.question("tree of names", backend -> new NameTree(backend.ask(NAMES)));

  static final Question<Overrides> OVERRIDES =
      RuleContext.question(
          "overrides",
          backend -> new Overrides(backend.ask(BY_NAME.about("InstRW")), backend.ask(TREE)));

  private static final Question<List<MachineModel>> AS_READ =
      RuleContext.question("models as read", backend -> MachineModel.readAll(backend::defsOf));

  /** A model that an edit leaves equal stays the same object, which later checks compare fast. */
  private static final Question.Family<Integer, Optional<MachineModel>> MODEL_AT =
      RuleContext.family(
          "machine model",
          (backend, place) -> backend.ask(AS_READ).stream().skip(place).findFirst());

  static final Question<List<MachineModel>> MODELS =
      RuleContext.question(
          "machine models",
          backend ->
              IntStream.range(0, backend.ask(AS_READ).size())
                  .mapToObj(place -> backend.ask(MODEL_AT.about(place)).orElseThrow())
                  .toList());

  static final Question<Demands> DEMANDS =
      RuleContext.question("demands", backend -> Demands.of(backend.ask(INSTRUCTIONS)));

  private static final Question.Family<MachineModel, List<Def>> IN_FORCE =
      RuleContext.family(
          "overrides in force", (backend, model) -> backend.ask(OVERRIDES).inForceIn(model));

  static final Question.Family<MachineModel, ModelUsage> USAGE =
      RuleContext.family(
          "usage of a model",
          (backend, model) ->
              ModelUsage.of(model, backend.ask(DEMANDS), backend.ask(IN_FORCE.about(model))));

  /** None if the models are malformed. */
  public static final Question<Optional<Timetable>> SCHEDULE =
      RuleContext.question("schedule", ScheduleQuestions::schedule);

  /** The models as subjects of a check, of which there are none if they are malformed. */
  static final Question<List<MachineModel>> EACH_MODEL =
      RuleContext.question(
          "each model", backend -> backend.ask(SCHEDULE).map(Timetable::models).orElse(List.of()));

  private ScheduleQuestions() {}

  private static Optional<Timetable> schedule(RuleContext backend) {
    try {
      return Optional.of(new Timetable(backend.ask(MODELS), backend.ask(OVERRIDES)));
    } catch (FieldException malformed) {
      return Optional.empty();
    }
  }
}
