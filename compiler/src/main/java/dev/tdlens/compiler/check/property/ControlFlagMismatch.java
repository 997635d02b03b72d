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
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code control-flag-mismatch}. */
public final class ControlFlagMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "control-flag-mismatch",
          Group.PROPERTIES,
          Severity.WARNING,
          true,
          "An instruction's branch, terminator, barrier or return flag contradicts its pattern.",
          """
          LLVM infers none of these flags from patterns. A branch without `isTerminator` can have spills
          and copies placed after it, where they never run. One without `isBranch` is not analysed or
          relaxed. `isBarrier` says that control never falls through, so on a conditional branch it lets
          the next block be moved away. A jump without it seems to fall through.

          A branch is what `br`, `brcond`, `brcc` or `brind` is selected to, or a node of the
          target that takes one basic block and other operands. A return or a branch that is
          no terminator is reported if some pattern selects it. So is arithmetic, a load or a store with one of
          these flags, as when a `let` reaches too far. A pseudo that lacks only `isBranch` is `info`.
          """,
          Example.of(
              """
          def label : Operand<OtherVT>;
          let isBranch = true, isTerminator = true, isBarrier = true in
          def BNZ : Inst<(outs), (ins GPR:$a, label:$to), "bnz $a, $to", [(brcond GPR:$a, bb:$to)]>;
          """),
          Example.of(
              """
          def label : Operand<OtherVT>;
          let isBranch = true, isTerminator = true in
          def BNZ : Inst<(outs), (ins GPR:$a, label:$to), "bnz $a, $to", [(brcond GPR:$a, bb:$to)]>;
          """));

  private static final List<String> LEAVING =
      List.of("isReturn", "isBranch", "isBarrier", "isTerminator");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  /** A flag that is wrong, and the rest of a sentence about the instruction. */
  private record Slip(String flag, String problem) {}

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    if (!(entry.result().symbol() instanceof Instruction instruction)
        || !(entry.source().symbol() instanceof SdNode node)
        || instruction.is("usesCustomInserter")) {
      return;
    }
    Slip slip = slipOf(instruction, node, entry.source());
    if (slip == null) {
      return;
    }
    Def def = instruction.def();
    Diagnostic finding = PAGE.finding("'" + def.label() + "' " + slip.problem, def.span());
    // A pseudo may hide from branch analysis on purpose, until a pass of the backend lowers it.
    if (slip.flag.equals("isBranch") && !instruction.is("isBranch") && instruction.is("isPseudo")) {
      finding = finding.withSeverity(Severity.INFO);
    }
    finding =
        instruction.is(slip.flag)
            ? FlagPlaces.blaming(finding, def, slip.flag)
            : FlagPlaces.showing(finding, def, slip.flag);
    report.accept(
        entry.def() == def ? finding : finding.withRelated("it is selected here", entry.span()));
  }

  private static @Nullable Slip slipOf(Instruction instruction, SdNode node, PatternNode source) {
    if (staysInItsBlock(node, source)) {
      return LEAVING.stream()
          .filter(instruction::is)
          .findFirst()
          .map(
              flag ->
                  new Slip(
                      flag,
                      "computes '%s', which does not leave its block, but %s is set. Clear it."
                          .formatted(source.head(), flag)))
          .orElse(null);
    }
    boolean conditional =
        node.opcode().equals(Isd.BRCOND)
            || node.opcode().equals(Isd.BR_CC)
            || testsAndJumps(node, source);
    boolean jump = node.opcode().equals(Isd.BR) || node.opcode().equals(Isd.BRIND);
    if (!instruction.is("isTerminator")
        && (conditional || jump || instruction.is("isBranch") || instruction.is("isReturn"))) {
      return new Slip(
          "isTerminator",
          "ends its block, but isTerminator is not set, so code may be placed after it. Set it.");
    } else if (conditional && instruction.is("isBarrier")) {
      return new Slip(
          "isBarrier",
          "is a conditional branch, but isBarrier says that it never falls through, so the next block may be moved away. Clear it.");
    } else if (jump && !instruction.is("isBarrier")) {
      return new Slip(
          "isBarrier",
          "always jumps, but isBarrier is not set, so it seems to fall through. Set it.");
    } else if ((conditional || jump) && instruction.is("isReturn")) {
      return new Slip(
          "isReturn",
          "branches within its function, but isReturn is set, so an epilogue is put before it. Clear it.");
    } else if ((conditional || jump)
        && !instruction.is("isBranch")
        && !instruction.is("isIndirectBranch")) {
      return new Slip(
          "isBranch", "is a branch, but isBranch is not set, so it is not analysed or relaxed.");
    }
    return null;
  }

  /** Whether a node is one of LLVM's own that yields a value or stores one. */
  private static boolean staysInItsBlock(SdNode node, PatternNode source) {
    return node.opcode().isGeneric()
        && !node.opcode().isIntrinsic()
        && (source.typeCount() > 0 || node.opcode().equals(Isd.STORE));
  }

  private static boolean testsAndJumps(SdNode node, PatternNode source) {
    long blocks =
        source.children().stream().filter(each -> Shapes.hasOpcode(each, Isd.BASIC_BLOCK)).count();
    return !node.opcode().isGeneric() && blocks == 1 && source.childCount() > 1;
  }
}
