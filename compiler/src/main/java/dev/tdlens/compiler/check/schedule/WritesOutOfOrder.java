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
import dev.tdlens.compiler.machine.schedule.Cost;
import dev.tdlens.compiler.machine.schedule.Costing;
import dev.tdlens.compiler.machine.schedule.MachineModel;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code writes-out-of-order}. */
public final class WritesOutOfOrder implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "writes-out-of-order",
          Group.SCHEDULING,
          Severity.INFO,
          /* onByDefault= */ true,
          "A load's updated address is scheduled as slower than the value that it loads.",
          """
          The writes of a schedule go to an instruction's results by position. A load that also updates its
          address has two results, and their order differs from one instruction to the next. If the address
          takes at least twice as long as the loaded value, the writes are most likely swapped: the scheduler then uses
          the value too early and waits for the address in vain.

          The updated address is the result that is tied to an input in brackets or in a compound operand,
          or else the only tied result.
          """,
          example("Load, Quick"),
          example("Quick, Load"));

  private static Example example(String writes) {
    return Example.of(
        """
        let mayLoad = true, hasSideEffects = false, Constraints = "$next = $p" in
        def POP : Inst<(outs GPR:$next, GPR:$d), (ins GPR:$p), "pop $d, [$p]+">;
        """
            + Examples.inModel(
                """
                def Load : SchedWriteRes<[ALU]> { let Latency = 4; }
                def : InstRW<[%s], (instrs POP)>;
                """
                    .formatted(writes)));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::check);
  }

  private void check(Instruction load, RuleContext backend, Consumer<Diagnostic> report) {
    Instruction.Operand address = load.outputCount() < 2 ? null : updatedAddress(load);
    if (address == null || !backend.flagsOf(load).mayLoad()) {
      return;
    }
    Timetable schedule = backend.ask(ScheduleQuestions.SCHEDULE).orElse(null);
    if (schedule == null) {
      return;
    }
    Instruction.Operand value = load.operands().get(address.position() == 0 ? 1 : 0);
    for (MachineModel model : schedule.models()) {
      if (!model.costsWrites() || model.excludes(load.def())) {
        continue;
      }
      Timetable.Writes listed = schedule.writesOf(load.def(), model);
      List<Def> writes = listed.writes();
      if (writes.size() <= Math.max(address.position(), value.position())) {
        continue;
      }
      Def ofAddress = writes.get(address.position());
      Def ofValue = writes.get(value.position());
      Costing costing = new Costing(model);
      Cost slow = costing.of(ofAddress);
      Cost quick = costing.of(ofValue);
      if (slow.isKnown() && quick.isKnown() && quick.supported() && isFarSlower(slow, quick)) {
        String message =
            "In '%s', the updated address $%s of '%s' gets '%s' (%s), and the loaded value $%s gets '%s'"
                + " (%s). Writes follow the order of the results, so these two look swapped.";
        report.accept(
            PAGE.finding(
                    message.formatted(
                        model.def().label(),
                        address.name(),
                        load.def().label(),
                        ofAddress.label(),
                        Phrases.count(slow.least(), "cycle"),
                        value.name(),
                        ofValue.label(),
                        Phrases.count(quick.most(), "cycle")),
                    listed.source().span())
                .withRelated("the results", load.def().dag("OutOperandList").span())
                .causedBy(model.def(), model.def().label()));
      }
    }
  }

  private static Instruction.@Nullable Operand updatedAddress(Instruction load) {
    List<Instruction.Tie> ties = load.ties();
    if (ties.size() > 1 || load.is("mayStore")) {
      ties = ties.stream().filter(tie -> isAddress(tie, load)).toList();
    }
    return ties.size() == 1 ? load.operandAt(ties.get(0).output()) : null;
  }

  private static boolean isAddress(Instruction.Tie tie, Instruction load) {
    Instruction.Operand input = load.operandAt(tie.input());
    return input.type().width() > 1
        || Pattern.compile("[\\[(]\\$\\{?" + Pattern.quote(input.name()) + "\\b")
            .matcher(load.def().string("AsmString"))
            .find();
  }

  /** Some processors take a little longer for the address. */
  private static boolean isFarSlower(Cost slow, Cost quick) {
    return slow.least() >= 2 * Math.max(quick.most(), 1) && slow.least() - quick.most() > 1;
  }
}
