package dev.tdlens.compiler.check.isel;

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
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code imm-for-immarg}. */
public final class ImmForImmarg implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "imm-for-immarg",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          true,
          "`imm` or an `ImmLeaf` stands for an intrinsic's `ImmArg` parameter.",
          """
          An `ImmArg` parameter arrives as a `TargetConstant`, and `imm` matches only a `Constant`.
          The pattern never matches a call from IR, which ends in "Cannot select". Use `timm` or a
          `TImmLeaf`, in the result too. The same goes for `fpimm` and a `TargetConstantFP`.

          The rule is silent if another alternative of the same pattern takes the `TargetConstant`.
          """,
          example("imm"),
          example("timm"));

  private static Example example(String leaf) {
    return Example.of(
        """
        let TargetPrefix = "demo" in
        def int_demo_bump : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                                      [IntrNoMem, ImmArg<ArgIndex<1>>]>;
        def : Pat<(int_demo_bump GPR:$a, LEAF:$k), (ADDI $a, LEAF:$k)>;
        """
            .replace("LEAF", leaf));
  }

  /** An {@code imm} in the place of a parameter, counted from 0. */
  private record Slip(Intrinsic called, int parameter, PatternNode leaf) {}

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    Slip slip = find(entry.source());
    if (slip == null
        || backend.entriesOf(entry.def()).stream()
            .anyMatch(
                other -> calls(other.source(), slip.called) && find(other.source()) == null)) {
      return;
    }
    Fragment fragment = slip.leaf.fragment();
    boolean real = Shapes.hasOpcode(slip.leaf, Isd.CONSTANT_FP);
    String repair = fragment == null ? "Use timm." : "Use a TImmLeaf, or a fragment on timm.";
    String message =
        ("Parameter %d of '%s' is an ImmArg and arrives as a TargetConstant%s, which '%s' does not"
                + " match. The pattern never fires. %s")
            .formatted(
                slip.parameter,
                slip.called.name(),
                real ? "FP" : "",
                fragment != null ? fragment.name() : real ? "fpimm" : "imm",
                real ? "Use an SDNode for ISD::TargetConstantFP." : repair);
    Diagnostic finding =
        PAGE.finding(message, slip.leaf.span())
            .withRelated("the intrinsic is declared here", slip.called.def().span());
    List<Diagnostic.Edit> edits = new ArrayList<>();
    if (fragment == null && respell(slip.leaf, backend, edits)) {
      if (slip.leaf.name() != null && entry.def().isA("Pattern")) {
        List<PatternNode> path = Trees.pathTo(slip.leaf.name(), entry.result());
        path.stream().filter(node -> node.is("imm")).forEach(use -> respell(use, backend, edits));
      }
      finding = finding.withFix(new Diagnostic.Fix("Use timm", false, List.copyOf(edits)));
    }
    report.accept(backend.withEvidence(finding, entry));
  }

  /** Adds the edit that turns a written {@code imm} into {@code timm}, if that is how it reads. */
  private static boolean respell(
      PatternNode leaf, RuleContext backend, List<Diagnostic.Edit> edits) {
    Span span = leaf.span();
    String written = backend.textOf(span);
    if (!written.matches("imm(\\s*:\\s*\\$\\w+)?")) {
      return false;
    }
    return edits.add(new Diagnostic.Edit(span, "t" + written));
  }

  private static @Nullable Slip find(PatternNode node) {
    Intrinsic called = node.intrinsic();
    for (int i = 0; i < node.childCount(); i++) {
      PatternNode operand = node.child(i);
      if (called != null
          && (Shapes.hasOpcode(operand, Isd.CONSTANT) || Shapes.hasOpcode(operand, Isd.CONSTANT_FP))
          && called.immediates().contains(i - 1)) {
        return new Slip(called, i - 1, operand);
      }
      Slip deeper = find(operand);
      if (deeper != null) {
        return deeper;
      }
    }
    return null;
  }

  private static boolean calls(PatternNode node, Intrinsic called) {
    return called.equals(node.intrinsic())
        || node.children().stream().anyMatch(c -> calls(c, called));
  }
}
