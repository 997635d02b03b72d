package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.usage.Expansions;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code cpp-expansion-mismatch}. */
public final class CppExpansionMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "cpp-expansion-mismatch",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "A pseudo hides what the instructions that C++ puts in its place do.",
          """
          Until C++ expands a pseudo, every pass sees only the pseudo. If an instruction of the
          expansion overwrites a register that the pseudo's `Defs` lack, a value that is live across
          it is lost. If one reads a register that its `Uses` lack, the instruction that sets the
          register may be moved or removed. If one loads or stores, and the pseudo has no such flag
          and no side effects, it is reordered with other accesses.

          The rule reads each `BuildMI` and `setDesc` with a literal opcode under the pseudo's `case` or `if`,
          and in the helpers of the same file that the case calls. Where code serves several pseudos,
          it reads only what no test guards. Registers that this code names itself are left out,
          since it may save them. So are those that `getReservedRegs` names, and those of calls and
          jumps.

          It is `info`, because a register may never be live where the pseudo stands.
          `expansion-mismatch` does the same for a `PseudoInstExpansion`.
          """,
          example(""),
          example(", Defs = [CC]"));

  private static Example example(String defs) {
    return new Example(
        """
        let Defs = [CC], hasSideEffects = false in
        def ADDS : RR<"adds">;
        let isPseudo = true, hasSideEffects = false%s in
        def SUM : RR<"">;
        """
            .formatted(defs),
        """
        bool DemoInstrInfo::expandPostRAPseudo(MachineInstr &MI) const {
          switch (MI.getOpcode()) {
          case Demo::SUM:
            MI.setDesc(get(Demo::ADDS));
            return true;
          }
          return false;
        }
        """);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::check);
  }

  private void check(Instruction pseudo, RuleContext backend, Consumer<Diagnostic> report) {
    if (!(pseudo.is("isPseudo") || pseudo.is("usesCustomInserter") || pseudo.is("isCodeGenOnly"))
        || pseudo.is("isPreISelOpcode")) {
      return;
    }
    Map<String, Diagnostic> byField = new LinkedHashMap<>();
    for (Expansions.Expansion expansion :
        backend.cpp().expansions().of(pseudo.def().string("Namespace") + "::" + pseudo.name())) {
      List<Def> written = new ArrayList<>();
      for (Expansions.Step step : expansion.steps()) {
        Def def =
            backend.find(
                "Instruction",
                step.instruction().substring(step.instruction().lastIndexOf(':') + 1));
        if (def != null && backend.symbol(def) instanceof Instruction real) {
          problems(pseudo, real, expansion, written, backend)
              .forEach(
                  (field, problem) ->
                      byField.putIfAbsent(field, finding(pseudo, real, step, field, problem)));
          written.addAll(real.implicitDefs());
        }
      }
    }
    byField.values().forEach(report);
  }

  /** What a pseudo hides of one instruction, by the field that should tell it. */
  private static Map<String, String> problems(
      Instruction pseudo,
      Instruction real,
      Expansions.Expansion expansion,
      List<Def> written,
      RuleContext backend) {
    Map<String, String> problems = new LinkedHashMap<>();
    if (pseudo.is("isCall")
        || pseudo.is("isReturn")
        || pseudo.is("isBarrier")
        || real.is("isCall")) {
      return problems;
    }
    String clobbered =
        unlisted(real.implicitDefs(), pseudo.implicitDefs(), pseudo, expansion, backend);
    if (!clobbered.isEmpty() && !real.is("isBranch")) {
      problems.put("Defs", "which overwrites " + clobbered + ". List that in the pseudo's Defs.");
    }
    List<Def> supplied =
        Stream.concat(pseudo.def().defs("Uses").stream(), written.stream()).toList();
    String read = unlisted(real.def().defs("Uses"), supplied, pseudo, expansion, backend);
    if (!read.isEmpty() && expansion.complete()) {
      problems.put("Uses", "which reads " + read + ". List that in the pseudo's Uses.");
    }
    InstructionFlags own = backend.flagsOf(pseudo);
    InstructionFlags theirs = backend.flagsOf(real);
    // Nothing else can reach a stack slot that the expansion makes, or change a constant.
    boolean unshared =
        expansion.named().contains("getFixedStack") || pseudo.is("isReMaterializable");
    if (!unshared
        && !own.hasSideEffects()
        && !own.mayStore()
        && (theirs.mayStore() || (theirs.mayLoad() && !own.mayLoad()))) {
      String flag = theirs.mayStore() ? "mayStore" : "mayLoad";
      problems.put(flag, "which has " + flag + ". Set that on the pseudo too.");
    }
    if (!own.hasSideEffects()
        && !own.mayStore()
        && real.is("hasSideEffects")
        && !real.is("isBranch")
        && expansion.steps().size() == 1) {
      problems.put(
          "hasSideEffects", "which has side effects. Set hasSideEffects on the pseudo too.");
    }
    return problems;
  }

  /** The registers that neither a list nor the pseudo's operands nor the C++ account for. */
  private static String unlisted(
      List<Def> registers,
      List<Def> listed,
      Instruction pseudo,
      Expansions.Expansion expansion,
      RuleContext backend) {
    return registers.stream()
        .filter(register -> listed.stream().noneMatch(own -> Register.holds(own, register)))
        .filter(register -> !expansion.named().contains(register.name()))
        .filter(register -> !backend.cpp().expansions().mayBeReserved(register.name()))
        .filter(register -> !isOperand(register, pseudo, backend))
        .map(Def::name)
        .collect(Collectors.joining(" and "));
  }

  /** Whether an operand of the pseudo can be no other register. */
  private static boolean isOperand(Def register, Instruction pseudo, RuleContext backend) {
    return backend.registers().classesOf(register).stream()
        .filter(owner -> owner.members().size() == 1)
        .anyMatch(
            owner ->
                pseudo.operands().stream()
                    .anyMatch(operand -> operand.type().registerClass() == owner.def()));
  }

  private static Diagnostic finding(
      Instruction pseudo, Instruction real, Expansions.Step step, String field, String problem) {
    String message =
        "The C++ expands '%s' to '%s', %s".formatted(pseudo.name(), real.name(), problem);
    return PAGE.finding(message, pseudo.def().span())
        .withRelated("'" + real.name() + "' is built here", step.place())
        .causedBy(List.of(step.place(), field), field);
  }
}
