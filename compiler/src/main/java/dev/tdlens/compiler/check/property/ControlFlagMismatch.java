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
import java.util.function.Consumer;

/** {@code control-flag-mismatch}. */
public final class ControlFlagMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "control-flag-mismatch",
          Group.PROPERTIES,
          Severity.WARNING,
          true,
          "An instruction's branch, terminator or barrier flag contradicts the branch that it selects.",
          """
          LLVM infers none of these flags from patterns. A branch without `isTerminator` can have spills
          and copies placed after it, where they never run. One without `isBranch` is not analysed or
          relaxed. `isBarrier` says that control never falls through, so on a conditional branch it lets
          the next block be moved away. A jump without it seems to fall through.

          A branch is what `br`, `brcond`, `brcc` or `brind` is selected to, or a node of the
          target that takes one basic block and other operands. A return or a branch that is
          no terminator is reported if some pattern selects it.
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

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    if (!(entry.result().symbol() instanceof Instruction instruction)
        || !(entry.source().symbol() instanceof SdNode node)
        || instruction.is("usesCustomInserter")) {
      return;
    }
    boolean conditional =
        node.opcode().equals(Isd.BRCOND)
            || node.opcode().equals(Isd.BR_CC)
            || testsAndJumps(node, entry.source());
    boolean jump = node.opcode().equals(Isd.BR) || node.opcode().equals(Isd.BRIND);
    String flag;
    String problem;
    if (!instruction.is("isTerminator")
        && (conditional || jump || instruction.is("isBranch") || instruction.is("isReturn"))) {
      flag = "isTerminator";
      problem = "ends its block, but isTerminator is not set. Code may be placed after it.";
    } else if (conditional && instruction.is("isBarrier")) {
      flag = "isBarrier";
      problem =
          "is a conditional branch, but isBarrier says that it never falls through. The next block may be moved away.";
    } else if (jump && !instruction.is("isBarrier")) {
      flag = "isBarrier";
      problem = "always jumps, but isBarrier is not set, so it seems to fall through.";
    } else if ((conditional || jump)
        && !instruction.is("isBranch")
        && !instruction.is("isIndirectBranch")) {
      flag = "isBranch";
      problem = "is a branch, but isBranch is not set.";
    } else {
      return;
    }
    Def def = instruction.def();
    Diagnostic finding =
        FlagPlaces.showing(PAGE.finding("'" + def.name() + "' " + problem, def.span()), def, flag);
    report.accept(
        entry.def() == def ? finding : finding.withRelated("it is selected here", entry.span()));
  }

  private static boolean testsAndJumps(SdNode node, PatternNode source) {
    long blocks =
        source.children().stream().filter(each -> Shapes.hasOpcode(each, Isd.BASIC_BLOCK)).count();
    return !node.opcode().isGeneric() && blocks == 1 && source.childCount() > 1;
  }
}
