package dev.tdlens.compiler.check.property;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code expansion-mismatch}. */
public final class ExpansionMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "expansion-mismatch",
          Group.PROPERTIES,
          Severity.WARNING,
          true,
          "A pseudo hides what the instruction that it becomes does.",
          """
          A `PseudoInstExpansion` is applied when code is emitted, so every pass sees only the pseudo. If the
          real instruction overwrites a register that the pseudo's `Defs` lack, a live value is lost. If it
          is larger than the pseudo's `Size`, branch relaxation misjudges distances. If it loads or stores
          and the pseudo has no such flag and no side effects, it is reordered with other accesses.

          It is `info` for a load, for a pseudo that is larger than its expansion or has no size, and where
          the expansion fixes an operand, since the real instruction may then do less. `Defs` are not
          compared for calls and jumps, or for a pseudo with more outputs than the real instruction.
          """,
          Example.of(
              """
          let Defs = [CC], hasSideEffects = false in
          def ADDS : RR<"adds">;
          let isPseudo = true, hasSideEffects = false in
          def SUM : RR<"">, PseudoInstExpansion<(ADDS GPR:$d, GPR:$a, GPR:$b)>;
          """),
          Example.of(
              """
          let Defs = [CC], hasSideEffects = false in
          def ADDS : RR<"adds">;
          let isPseudo = true, hasSideEffects = false, Defs = [CC] in
          def SUM : RR<"">, PseudoInstExpansion<(ADDS GPR:$d, GPR:$a, GPR:$b)>;
          """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::check);
  }

  private void check(Instruction pseudo, RuleContext backend, Consumer<Diagnostic> report) {
    Def def = pseudo.def();
    if (!def.isA("PseudoInstExpansion")
        || !(def.dag("ResultInst").operator() instanceof Def result)
        || !(backend.symbol(result) instanceof Instruction real)) {
      return;
    }
    List<String> hidden =
        real.implicitDefs().stream()
            .filter(
                register ->
                    pseudo.implicitDefs().stream().noneMatch(own -> Register.holds(own, register)))
            .map(Def::name)
            .toList();
    boolean accounted =
        pseudo.is("isCall") || pseudo.is("isBarrier") || pseudo.outputCount() > real.outputCount();
    Severity certainty =
        Stream.of(def.dag("ResultInst").arguments()).anyMatch(IntValue.class::isInstance)
            ? Severity.INFO
            : Severity.WARNING;
    if (!hidden.isEmpty() && !accounted) {
      String problem =
          "which overwrites " + String.join(" and ", hidden) + ". List that in the pseudo's Defs.";
      report.accept(finding(certainty, def, result, "Defs", problem));
    }
    InstructionFlags own = backend.flagsOf(pseudo);
    InstructionFlags theirs = backend.flagsOf(real);
    boolean store = theirs.mayStore() && !own.mayStore();
    if (!own.hasSideEffects()
        && (store || (theirs.mayLoad() && !own.mayLoad() && !own.mayStore()))) {
      String flag = store ? "mayStore" : "mayLoad";
      String problem = "which has " + flag + ". Set that on the pseudo too.";
      report.accept(finding(store ? certainty : Severity.INFO, def, result, flag, problem));
    }
    long size = def.integer("Size");
    long realSize = result.integer("Size");
    if (realSize > 0 && size != realSize) {
      String problem = "which has %d bytes, but the pseudo's Size is %d.".formatted(realSize, size);
      Severity severity = size > 0 && size < realSize ? Severity.WARNING : Severity.INFO;
      report.accept(finding(severity, def, result, "Size", problem));
    }
  }

  private static Diagnostic finding(
      Severity severity, Def pseudo, Def real, String field, String problem) {
    String message = "'" + pseudo.name() + "' becomes '" + real.name() + "', " + problem;
    return FlagPlaces.showing(
            Diagnostic.of(PAGE.code(), severity, message, pseudo.span()), pseudo, field)
        .withRelated("the real instruction", real.span());
  }
}
