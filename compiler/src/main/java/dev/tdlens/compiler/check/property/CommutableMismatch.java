package dev.tdlens.compiler.check.property;

import dev.tdlens.compiler.check.meaning.LessonPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.meaning.Commutation;
import dev.tdlens.compiler.isel.meaning.TreeText;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.function.Consumer;

/** {@code commutable-mismatch}. */
public final class CommutableMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "commutable-mismatch",
          Group.PROPERTIES,
          Severity.WARNING,
          true,
          "An instruction is marked commutable, but computes an operation whose operands cannot swap.",
          """
          With `isCommutable`, the two-address pass and the coalescer swap an instruction's first two
          inputs whenever that saves a copy. For a subtraction, a shift, a comparison or any other
          operation that its patterns show not to commute, this gives wrong code, and only in some
          functions. Clear the flag.

          A backend may override `commuteInstructionImpl` to change the opcode as well, which tdlens does
          not read. So it is a warning only for an instruction with exactly two inputs, one of them tied
          to its output, and `info` otherwise.
          """,
          Example.of(
              """
          let isCommutable = true in
          def SUB : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $a, $b", [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
          """),
          Example.of(
              """
          let isCommutable = false in
          def SUB : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $a, $b", [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
          """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::check);
  }

  private void check(Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    if (!instruction.is("isCommutable")) {
      return;
    }
    List<Instruction.Operand> inputs =
        instruction.operands().stream().skip(instruction.outputCount()).toList();
    if (inputs.size() < 2
        || inputs.stream().limit(2).anyMatch(input -> input.type().registerClass() == null)) {
      return;
    }
    Commutation.Failure failure = backend.ask(Commutation.FAILURE.about(instruction)).orElse(null);
    if (failure != null) {
      Def def = instruction.def();
      String message =
          "'%s' computes %s, but isCommutable is set: %s. Clear it, unless commuteInstructionImpl changes the opcode."
              .formatted(def.name(), TreeText.of(failure.lesson().source()), failure.example());
      boolean plain = inputs.size() == 2 && !instruction.ties().isEmpty();
      Diagnostic finding =
          Diagnostic.of(PAGE.code(), plain ? Severity.WARNING : Severity.INFO, message, def.span());
      report.accept(
          FlagPlaces.blaming(
              LessonPlaces.showing(finding, List.of(failure.lesson())), def, "isCommutable"));
    }
  }
}
