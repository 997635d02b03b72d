package dev.tdlens.compiler.check.global;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.global.EntryImport;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.global.ImportFault;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.UnsetValue;
import java.util.List;

/** {@code bad-import}. */
public final class BadImport implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "bad-import",
          Group.BUILD_ERRORS,
          Severity.ERROR,
          true,
          "`-gen-global-isel` fails on a pattern or on a declaration.",
          """
          GlobalISel skips most of what it cannot handle, but some patterns pass its checks and then
          stop it, often with a crash and no place. To SelectionDAG, `imm` and `timm` in a result
          are nearly the same. To GlobalISel, `imm` is a `G_CONSTANT` instruction and `timm` is an
          operand, so the result and each transform must use the kind that the source matches.

          The rule also reports a `GINodeEquiv`, an equivalent or a renderer with a field left open,
          and a `REG_SEQUENCE` with an index that its class does not have.

          A transform of anything but a named constant is `info`. It builds, but the renderer is
          given another instruction of the pattern. Whether that ever runs depends on the legalizer.
          """,
          example("imm"),
          example("timm"));

  /** The field that each class of declaration cannot do without. */
  private static final List<List<String>> NEEDED =
      List.of(
          List.of("GINodeEquiv", "Node"),
          List.of("GINodeEquiv", "I"),
          List.of("GIComplexPatternEquiv", "SelDAGEquivalent"),
          List.of("GISDNodeXFormEquiv", "SelDAGEquivalent"),
          List.of("GICustomOperandRenderer", "RendererFn"));

  private static final Question<List<String>> ROOTS_IF_WANTED =
      RuleContext.question(
          "roots to screen",
          backend -> isWanted(backend) ? backend.ask(BackendQuestions.ROOTS) : List.of());

  private static Example example(String kind) {
    return Example.of(
        """
        def GPRBank : RegisterBank<"GPRB", [GPR]>;
        def int_demo_bump : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty],
                                      [IntrNoMem, ImmArg<ArgIndex<1>>]>;
        def BUMP : RI<"bump", i32imm>;
        def : Pat<(int_demo_bump GPR:$a, timm:$k), (BUMP $a, %s:$k)>;
        """
            .formatted(kind));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.GLOBAL_ISEL);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(ROOTS_IF_WANTED, this::checkPatterns);
    plan.once(this::checkDeclarations);
  }

  private static boolean isWanted(RuleContext backend) {
    return backend.selectors().globalISel() || backend.build().runs(BackEnd.GLOBAL_ISEL);
  }

  private void checkPatterns(String root, RuleContext backend, FindingLog report) {
    for (EntryImport form : backend.ask(GlobalQuestions.FAULTY.about(root))) {
      Def def = form.entry().def();
      for (ImportFault fault : form.faults()) {
        Diagnostic finding = PAGE.finding(fault.message(), PatternPlaces.of(def, fault.span()));
        report.add(fault.fatal() ? finding : finding.withSeverity(Severity.INFO), def);
      }
    }
  }

  private void checkDeclarations(RuleContext backend, FindingLog report) {
    if (!isWanted(backend)) {
      return;
    }
    for (List<String> needed : NEEDED) {
      for (Def def : backend.defsOf(needed.get(0))) {
        if (def.find(needed.get(1)) instanceof UnsetValue) {
          String message = "This %s leaves %s open. Give it a value.";
          report.add(
              PAGE.finding(message.formatted(needed.get(0), needed.get(1)), def.span()), def);
        }
      }
    }
    for (Def def : backend.defsOf("GINodeEquiv")) {
      if (def.isSet("IfConvergent")
          && def.find("Node") instanceof Def node
          && !node.string("Opcode").startsWith("ISD::INTRINSIC_")) {
        String message =
            "'%s' calls no intrinsic, so it cannot be convergent. Remove IfConvergent.";
        report.add(PAGE.finding(message.formatted(node.label()), def.span()), def);
      }
    }
  }
}
