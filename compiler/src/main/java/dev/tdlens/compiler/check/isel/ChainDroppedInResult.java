package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.InstructionFlags;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.grammar.text.Span;
import java.util.function.Consumer;

/** {@code chain-dropped-in-result}. */
public final class ChainDroppedInResult implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "chain-dropped-in-result",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "The source has a chain and no instruction of the result takes it.",
          """
          An instruction whose own `Pattern` has no chain is chainless in every other pattern too,
          unless it loads, stores or has side effects. A node that was ordered by its chain, such as
          a strict floating-point operation, then floats free: within its block it may be merged
          with an equal one, dropped if its value is unused, or moved across a change of mode.

          Give the instruction a pattern whose first alternative has a chain, such as `any_fsqrt`,
          or move its pattern into a `Pat`, or set `hasSideEffects`.
          """,
          Example.of(
              """
              def SQRT : Inst<(outs FPR:$d), (ins FPR:$a), "sqrt $d, $a", [(set FPR:$d, (fsqrt FPR:$a))]>;
              def : Pat<(strict_fsqrt FPR:$a), (SQRT $a)>;
              """),
          Example.of(
              """
              let hasSideEffects = false in
              def SQRT : Inst<(outs FPR:$d), (ins FPR:$a), "sqrt $d, $a">;
              def : Pat<(fsqrt FPR:$a), (SQRT $a)>;
              def : Pat<(strict_fsqrt FPR:$a), (SQRT $a)>;
              """));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public boolean needsSelectionDag() {
    return true;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    // Only an instruction with a pattern of its own can refuse the chain at the root.
    if (!(entry.result().symbol() instanceof Instruction root)
        || root.pattern().isEmpty()
        || !entry.source().treeHas(NodeProperty.HAS_CHAIN)) {
      return;
    }
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      if (takesChain(Trees.instructionOf(node), node == entry.result(), backend)) {
        return;
      }
    }
    String message =
        ("The source has a chain, but '%s' is selected without it, because its own pattern has none."
                + " It may be merged, dropped or reordered. %s, or move its pattern into a Pat.")
            .formatted(
                root.name(),
                entry.def() == root.def()
                    ? "Only the first alternative of a fragment counts, so put the one with a chain first"
                    : "Give the instruction a pattern with a chain");
    Span own = PatternPlaces.of(root.def(), root.pattern().get(0).span());
    Diagnostic finding =
        PAGE.finding(message, entry.span())
            .causedBy(own, root.def().label())
            .withRelated("this makes '" + root.name() + "' chainless", own);
    report.accept(backend.withEvidence(finding, entry));
  }

  /** The test of {@code MatcherGen::EmitResultInstructionAsOperand}. */
  private static boolean takesChain(Instruction instruction, boolean isRoot, RuleContext backend) {
    InstructionFlags flags = backend.flagsOf(instruction);
    return (flags.chainInferred() ? flags.hasChain() : isRoot)
        || flags.mayLoad()
        || flags.mayStore()
        || flags.hasSideEffects()
        || instruction.is("hasCtrlDep")
        || instruction.is("canFoldAsLoad");
  }
}
