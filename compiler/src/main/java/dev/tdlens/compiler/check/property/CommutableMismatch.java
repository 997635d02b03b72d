package dev.tdlens.compiler.check.property;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.record.Def;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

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
          inputs whenever that saves a copy. For a subtraction, a shift or a division this gives wrong
          code, and only in some functions. Clear the flag.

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

  private static final Set<Opcode> ORDERED =
      Set.of(
          Isd.SUB,
          Isd.SHL,
          Isd.SRL,
          Isd.SRA,
          Isd.ROTL,
          Isd.ROTR,
          Isd.SDIV,
          Isd.UDIV,
          Isd.SREM,
          Isd.UREM,
          Isd.FSUB,
          Isd.FDIV,
          Isd.SSUBSAT,
          Isd.USUBSAT);

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    PatternNode source = entry.source();
    PatternNode result = entry.result();
    if (result.symbol() instanceof Instruction instruction
        && instruction.is("isCommutable")
        && source.symbol() instanceof SdNode node
        && ORDERED.contains(node.opcode())
        && !(node.opcode().equals(Isd.SUB) && source.type(0).scalar().bits() == 1)
        && result.childCount() >= 2
        && source.children().stream().allMatch(Roots::isOpen)
        && namesOf(source).equals(namesOf(result))) {
      Def def = instruction.def();
      String message =
          "'%s' computes '%s', whose operands cannot be swapped, but isCommutable is set. Clear it, unless commuteInstructionImpl changes the opcode."
              .formatted(def.name(), node.name());
      boolean plain = result.childCount() == 2 && !instruction.ties().isEmpty();
      Diagnostic finding =
          Diagnostic.of(PAGE.code(), plain ? Severity.WARNING : Severity.INFO, message, def.span());
      report.accept(FlagPlaces.blaming(finding, def, "isCommutable"));
    }
  }

  private static Set<String> namesOf(PatternNode node) {
    return node.children().stream()
        .limit(2)
        .map(child -> String.valueOf(child.name()))
        .collect(Collectors.toSet());
  }
}
