package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.schedule.Costing;
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.function.Consumer;

/** {@code result-without-write}. */
public final class ResultWithoutWrite implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "result-without-write",
          Group.SCHEDULING,
          Severity.INFO,
          /* onByDefault= */ true,
          "A complete model gives an instruction fewer writes than it has results.",
          """
          Each result takes its latency from the write at its position. A result beyond the last write gets
          the default latency, and in a complete model an `llc` with assertions stops when it schedules a
          use of that result. Add a write for each result.

          Pseudos are left out, since many are gone before scheduling. It is `info` because selection may
          never emit the instruction for that processor.
          """,
          example("Quick"),
          example("Quick, Quick"));

  private static Example example(String writes) {
    return Example.of(
        """
        let hasSideEffects = false in
        def DIVREM : Inst<(outs GPR:$q, GPR:$r), (ins GPR:$a, GPR:$b), "divrem $q, $r, $a, $b">;
        def Tiny : SchedMachineModel;
        def : ProcessorModel<"tiny", Tiny, []>;
        let SchedModel = Tiny in {
          def Quick : SchedWriteRes<[]>;
          def : InstRW<[Quick], (instrs COPY, ADD, ADDI, INC)>;
          def : InstRW<[%s], (instrs DIVREM)>;
        }
        """
            .formatted(writes));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::check);
  }

  private void check(Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    if (instruction.outputCount() < 2 || instruction.is("isPseudo")) {
      return;
    }
    List<Instruction.Operand> results =
        instruction.operands().subList(0, instruction.outputCount()).stream()
            .filter(each -> each.type().registerClass() != null)
            .toList();
    Timetable schedule = backend.ask(ScheduleQuestions.SCHEDULE).orElse(null);
    if (schedule == null) {
      return;
    }
    for (MachineModel model : schedule.models()) {
      if (!model.isComplete() || model.hasItineraries() || model.excludes(instruction.def())) {
        continue;
      }
      Timetable.Writes listed = schedule.writesOf(instruction.def(), model);
      int count = listed.writes().size();
      if (count > 0 && count < results.size() && isFixed(listed.writes(), model)) {
        String message =
            "'%s' has %d results, but %s in '%s', so $%s has no latency. Add a write for each result."
                .formatted(
                    instruction.def().label(),
                    results.size(),
                    Phrases.count(count, "write"),
                    model.def().label(),
                    results.get(count).name());
        report.accept(
            PAGE.finding(message, listed.source().span())
                .withRelated("the results", instruction.def().dag("OutOperandList").span())
                .causedBy(model.def(), model.def().label()));
      }
    }
  }

  /** A variant may stand for any number of writes. */
  private static boolean isFixed(List<Def> writes, MachineModel model) {
    return writes.stream()
        .map(new Costing(model)::of)
        .allMatch(cost -> cost.isKnown() && cost.supported() && !cost.varies());
  }
}
