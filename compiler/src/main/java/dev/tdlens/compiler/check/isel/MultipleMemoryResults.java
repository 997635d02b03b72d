package dev.tdlens.compiler.check.isel;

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
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** {@code multiple-memory-results}. */
public final class MultipleMemoryResults implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "multiple-memory-results",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A result has several instructions that load or store.",
          """
          The matcher cannot tell which instruction each matched access belongs to. It offers all
          memory operands to the root of the result, and the other instructions get none. They lose
          their size, alignment and alias information, and later passes must treat them as volatile
          accesses to any address.

          Fold one access in each pattern and let the others be selected alone, or select a pseudo
          instruction and expand it later.
          """,
          example("(load GPR:$q)", "(LD $q)"),
          example("GPR:$b", "$b"));

  private static Example example(String matched, String passed) {
    return Example.of(
        """
        def LD : Inst<(outs GPR:$d), (ins GPR:$p), "ld $d, ($p)", [(set GPR:$d, (load GPR:$p))]>;
        def : Pat<(i32 (add (load GPR:$p), MATCHED)), (ADD (LD $p), PASSED)>;
        """
            .replace("MATCHED", matched)
            .replace("PASSED", passed));
  }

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
    List<PatternNode> emitted = Trees.instructionsIn(entry.result());
    if (emitted.size() < 2 || !entry.source().treeHas(NodeProperty.MEM_OPERAND)) {
      return;
    }
    List<PatternNode> accesses = new ArrayList<>();
    for (PatternNode node : emitted) {
      InstructionFlags flags = backend.flagsOf(Trees.instructionOf(node));
      if (flags.mayLoad() || flags.mayStore()) {
        accesses.add(node);
      }
    }
    if (accesses.size() < 2) {
      return;
    }
    PatternNode root = entry.result();
    List<PatternNode> bare = accesses.stream().filter(node -> node != root).toList();
    String message =
        ("This result has %d instructions that access memory. The matched memory operands all go to"
                + " its root, and %s gets none, so its alignment and alias information are lost."
                + " Fold one access in each pattern, or select a pseudo instruction.")
            .formatted(
                accesses.size(),
                Trees.listed(
                    bare.stream().map(n -> Trees.instructionOf(n).name()).distinct().toList()));
    Diagnostic finding = PAGE.finding(message, root.span());
    for (Span place : bare.stream().map(PatternNode::span).distinct().toList()) {
      finding = finding.withRelated("this gets no memory operand", place);
    }
    // A def may have thousands of entries, and one finding is kept.
    report.accept(
        backend.entriesOf(entry.def()).get(0) == entry
            ? backend.withEvidence(finding, entry)
            : finding);
  }
}
