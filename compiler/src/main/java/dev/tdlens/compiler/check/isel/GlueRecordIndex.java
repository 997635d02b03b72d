package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.matcher.OperandShift;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code glue-record-index}. */
public final class GlueRecordIndex implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "glue-record-index",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A node with a glue result is not the root of its pattern.",
          """
          `llvm-tblgen` makes the matcher record such a node, but does not count the record. Every
          slot after it is one off, so the instruction gets the wrong operands, the node itself
          among them, and default operands slip as well. A test that two operands are the same
          looks at the wrong slot and fails. Even with the right slots, the matcher looks for glue
          only on the root: the user of the inner node's glue is never rewired.

          Match the node as the root of a pattern of its own, or move from `addc` and `adde` to
          `uaddo_carry` and its kin, which pass the carry as a value.
          """,
          example("addc"),
          example("add"));

  private static Example example(String node) {
    return Example.of(
        """
        def ADDM : Inst<(outs), (ins GPR:$p, GPR:$a, GPR:$b), "add ($p), $a, $b",
                        [(store (NODE GPR:$a, GPR:$b), GPR:$p)]>;
        """
            .replace("NODE", node));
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
    PatternNode glued = gluedBelow(entry.source());
    if (glued == null || !(glued.symbol() instanceof SdNode node)) {
      return;
    }
    StringBuilder message = new StringBuilder();
    message.append("'" + node.name() + "' has a glue result and is not the root.");
    List<OperandShift> shifts = OperandShift.of(entry, backend.patterns());
    if (!shifts.isEmpty()) {
      message.append(" The matcher records it without counting it, so");
    }
    for (OperandShift shift : shifts) {
      message.append(
          " %s should get (%s) but gets (%s)."
              .formatted(
                  shift.instruction().name(),
                  String.join(", ", shift.intended()),
                  String.join(", ", shift.actual())));
    }
    message.append(
        " The user of its glue is never rewired to the new instruction. Match it as a root, or move"
            + " to uaddo_carry and its kin, which have no glue.");
    Diagnostic finding =
        PAGE.finding(message.toString(), glued.span())
            .causedBy(node.name(), node.name())
            .withRelated("'" + node.name() + "' has SDNPOutGlue", node.def().span());
    report.accept(backend.withEvidence(finding, entry));
  }

  private static @Nullable PatternNode gluedBelow(PatternNode node) {
    for (int i = 0; i < node.childCount(); i++) {
      PatternNode child = node.child(i);
      PatternNode glued = child.has(NodeProperty.OUT_GLUE) ? child : gluedBelow(child);
      if (glued != null) {
        return glued;
      }
    }
    return null;
  }
}
