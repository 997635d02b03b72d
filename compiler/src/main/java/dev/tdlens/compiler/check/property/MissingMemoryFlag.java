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
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.StringValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code missing-memory-flag}. */
public final class MissingMemoryFlag implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "missing-memory-flag",
          Group.PROPERTIES,
          Severity.WARNING,
          true,
          "An instruction has a memory operand, and says that it neither loads nor stores.",
          """
          An instruction without a pattern gets no inferred flags. If it also has `hasSideEffects = false`,
          LLVM takes it for pure arithmetic. It may then be moved past other accesses, and a store is
          deleted as dead. Set `mayLoad` or `mayStore`.

          The rule reports an instruction with a value and an `OPERAND_MEMORY` operand, if all with that operand
          whose patterns say what they do access memory. It is a warning for an instruction without
          outputs, which would have no effect at all, and `info` for others, which may only compute the
          address.
          """,
          Example.of(
              """
          def place : Operand<i32> { let MIOperandInfo = (ops GPR); let OperandType = "OPERAND_MEMORY"; }
          def Place : ComplexPattern<i32, 1, "selectPlace">;
          def PUT : Inst<(outs), (ins GPR:$v, place:$at), "put $v, $at", [(store GPR:$v, Place:$at)]>;
          let hasSideEffects = false in
          def PUTFAR : Inst<(outs), (ins GPR:$v, place:$at), "put.far $v, $at">;
          """),
          Example.of(
              """
          def place : Operand<i32> { let MIOperandInfo = (ops GPR); let OperandType = "OPERAND_MEMORY"; }
          def Place : ComplexPattern<i32, 1, "selectPlace">;
          def PUT : Inst<(outs), (ins GPR:$v, place:$at), "put $v, $at", [(store GPR:$v, Place:$at)]>;
          let hasSideEffects = false, mayStore = true in
          def PUTFAR : Inst<(outs), (ins GPR:$v, place:$at), "put.far $v, $at">;
          """));

  /** For each operand that all its patterns use to access memory, an instruction that does. */
  private static final Question<Map<Def, Def>> ACCESSES =
      RuleContext.question("memory operands", MissingMemoryFlag::findAccesses);

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::check);
  }

  private void check(Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    for (Instruction.Operand operand : instruction.operands()) {
      Def type = operand.type().def();
      if (!isMemory(type) || !isPure(instruction, backend)) {
        continue;
      }
      Def sibling = backend.ask(ACCESSES).get(type);
      if (sibling != null) {
        Def def = instruction.def();
        String message =
            "'%s' takes the memory operand '%s' as '%s' does, but has neither mayLoad nor mayStore. %s"
                .formatted(
                    def.name(),
                    type.name(),
                    sibling.name(),
                    instruction.outputCount() == 0
                        ? "If code generation makes it, it is deleted as dead. Set mayStore if it stores."
                        : "It may be moved past a store. Set mayLoad if it loads.");
        boolean idle = instruction.outputCount() == 0 && instruction.implicitDefs().isEmpty();
        Diagnostic finding =
            Diagnostic.of(
                PAGE.code(), idle ? Severity.WARNING : Severity.INFO, message, def.span());
        report.accept(
            FlagPlaces.showing(finding, def, "hasSideEffects")
                .withRelated("it accesses memory", sibling.span()));
        return;
      }
    }
  }

  private static boolean isMemory(Def operand) {
    return operand.find("OperandType") instanceof StringValue type
        && type.value().equals("OPERAND_MEMORY");
  }

  /** Whether nothing holds the instruction in its place, and no pattern vouches for that. */
  private static boolean isPure(Instruction instruction, RuleContext backend) {
    InstructionFlags flags = backend.flagsOf(instruction);
    return !(flags.mayLoad() || flags.mayStore() || flags.hasSideEffects())
        && flags.inferredFrom() == null
        && instruction.pattern().isEmpty()
        && instruction.operands().size() > 1
        && Stream.of("isCall", "isTerminator", "isAsmParserOnly").noneMatch(instruction::is);
  }

  private static Map<Def, Def> findAccesses(RuleContext backend) {
    Map<Def, Def> accesses = new HashMap<>();
    Set<Def> alsoComputed = new HashSet<>();
    for (Def def : backend.defsOf("Instruction")) {
      if (backend.symbol(def) instanceof Instruction instruction
          && !instruction.pattern().isEmpty()) {
        for (Instruction.Operand operand : instruction.operands()) {
          if (isMemory(operand.type().def())) {
            InstructionFlags flags = backend.flagsOf(instruction);
            if (flags.mayLoad() || flags.mayStore()) {
              accesses.putIfAbsent(operand.type().def(), def);
            } else {
              alsoComputed.add(operand.type().def());
            }
          }
        }
      }
    }
    accesses.keySet().removeAll(alsoComputed);
    return accesses;
  }
}
