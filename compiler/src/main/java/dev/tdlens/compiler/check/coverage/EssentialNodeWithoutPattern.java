package dev.tdlens.compiler.check.coverage;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.query.Question;
import java.util.List;

/** {@code essential-node-without-pattern}. */
public final class EssentialNodeWithoutPattern implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "essential-node-without-pattern",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "Nothing selects a node that almost every program needs.",
          """
          Constants, branches, loads and stores of each width, `sext_inreg`, frame indices, global
          addresses and the markers around a call are all Legal until the backend says otherwise. A
          new backend meets them one by one, each as a "Cannot select". Add a pattern, or give the
          operation another action.

          With the lowering and the selector in C++ beside the description, the rule reports each of
          these that is Legal, has no pattern and is not named in `Select`. For constants it gives
          a value that no pattern accepts. Without the selector, it reports only what is missing beside
          its kin: a large constant where small ones have a pattern, `br` where a conditional branch
          has one, and a narrow load or store where another has one.
          """,
          example(""),
          example("def : Pat<(br bb:$to), (JMP bb:$to)>;\n"));

  /** The kinds of node, each of which depends on the patterns of a few roots. */
  private enum Family {
    CONSTANTS,
    BRANCHES,
    LOADS,
    STORES,
    OTHERS
  }

  private static final Question<List<Family>> FAMILIES =
      RuleContext.question("essential nodes", backend -> List.of(Family.values()));

  private static Example example(String pattern) {
    return Example.of(
        """
        def target : Operand<OtherVT>;
        let isBranch = true, isTerminator = true in {
          def BNZ : Inst<(outs), (ins GPR:$a, target:$to), "bnz $a, $to", [(brcond GPR:$a, bb:$to)]>;
          let isBarrier = true in
          def JMP : Inst<(outs), (ins target:$to), "jmp $to">;
        }
        """
            + pattern);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(FAMILIES, this::check);
  }

  private void check(Family family, RuleContext backend, FindingLog report) {
    if (backend.ask(BackendQuestions.HAS_ERRORS)) {
      return;
    }
    Essentials essentials =
        new Essentials(
            backend,
            (what, advice, place) ->
                report.add(
                    PAGE.finding(
                        "Nothing selects %s. Such code ends in \"Cannot select\". %s."
                            .formatted(what, advice),
                        place)));
    switch (family) {
      case CONSTANTS -> essentials.constants();
      case BRANCHES -> essentials.branches();
      case LOADS -> essentials.accesses(Isd.LOAD);
      case STORES -> essentials.accesses(Isd.STORE);
      case OTHERS -> essentials.others();
    }
  }
}
