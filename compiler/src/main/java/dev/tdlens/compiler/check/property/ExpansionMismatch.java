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
import java.util.stream.Collectors;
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
          If it is a call or ends its block, the pseudo must say so too.

          It is `info` for a load, a delay slot or a register that is read, for a pseudo that is larger than its expansion or has no size, and where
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
    if (def.isA("PseudoInstExpansion")
        && def.dag("ResultInst").operator() instanceof Def result
        && backend.symbol(result) instanceof Instruction real) {
      Expansion expansion = new Expansion(pseudo, real, report);
      expansion.compareRegisters();
      expansion.compareMemory(backend);
      expansion.compareControl();
      expansion.compareSize();
    }
  }

  private record Expansion(Instruction pseudo, Instruction real, Consumer<Diagnostic> out) {
    void compareRegisters() {
      if (pseudo.is("isCall") || pseudo.is("isBarrier")) {
        return;
      }
      String written = hidden("Defs");
      if (!written.isEmpty() && pseudo.outputCount() <= real.outputCount()) {
        report(certainty(), "Defs", "which overwrites " + written + ". Make their Defs agree.");
      }
      String read = hidden("Uses");
      if (!read.isEmpty() && inputCount(pseudo) <= inputCount(real)) {
        report(Severity.INFO, "Uses", "which reads " + read + ". Make their Uses agree.");
      }
    }

    void compareMemory(RuleContext backend) {
      InstructionFlags own = backend.flagsOf(pseudo);
      if (own.hasSideEffects() || own.mayStore()) {
        return;
      }
      InstructionFlags theirs = backend.flagsOf(real);
      // An intrinsic that only touches a control register is declared to access memory.
      boolean trusted =
          theirs.inferredFrom() == null
              || backend.entriesOf(theirs.inferredFrom()).stream()
                  .allMatch(entry -> entry.source().intrinsic() == null);
      if (trusted ? theirs.mayStore() : real.is("mayStore")) {
        report(certainty(), "mayStore", "which has mayStore. Set that on the pseudo too.");
      } else if (!own.mayLoad() && (trusted ? theirs.mayLoad() : real.is("mayLoad"))) {
        report(Severity.INFO, "mayLoad", "which has mayLoad. Set that on the pseudo too.");
      }
    }

    void compareControl() {
      if (real.is("isTerminator") && !pseudo.is("isTerminator") && !pseudo.is("isCall")) {
        report(
            certainty(),
            "isTerminator",
            "which ends its block. Set isTerminator on the pseudo too.");
      } else if (real.is("isCall") && !pseudo.is("isCall") && !pseudo.is("isTerminator")) {
        report(certainty(), "isCall", "which is a call. Set isCall on the pseudo too.");
      }
      if (real.is("hasDelaySlot") && !pseudo.is("hasDelaySlot")) {
        report(
            Severity.INFO,
            "hasDelaySlot",
            "which has a delay slot. Set hasDelaySlot on the pseudo too.");
      }
    }

    void compareSize() {
      long size = pseudo.def().integer("Size");
      long realSize = real.def().integer("Size");
      if (realSize > 0 && size != realSize) {
        report(
            size > 0 && size < realSize ? Severity.WARNING : Severity.INFO,
            "Size",
            "which has %d bytes, but the pseudo's Size is %d.".formatted(realSize, size));
      }
    }

    /** With an operand that the expansion fixes, the real instruction may do less than it says. */
    private Severity certainty() {
      return Stream.of(pseudo.def().dag("ResultInst").arguments())
              .anyMatch(IntValue.class::isInstance)
          ? Severity.INFO
          : Severity.WARNING;
    }

    /** The registers in a list of the real instruction that the pseudo's list lacks. */
    private String hidden(String list) {
      List<Def> own = pseudo.def().defs(list);
      return real.def().defs(list).stream()
          .filter(register -> own.stream().noneMatch(each -> Register.holds(each, register)))
          .map(Def::label)
          .collect(Collectors.joining(" and "));
    }

    private void report(Severity severity, String field, String problem) {
      Def def = pseudo.def();
      String message = "'" + def.label() + "' becomes '" + real.def().label() + "', " + problem;
      Diagnostic finding = Diagnostic.of(PAGE.code(), severity, message, def.span());
      out.accept(
          FlagPlaces.showing(finding, def, field)
              .withRelated("the real instruction", real.def().span()));
    }
  }

  private static int inputCount(Instruction instruction) {
    return instruction.operands().size() - instruction.outputCount();
  }
}
