package dev.tdlens.compiler.check.coverage;

import dev.tdlens.compiler.check.cpp.NodeDefs;
import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternParts;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.usage.NodeBuild;
import dev.tdlens.compiler.cpp.usage.OpcodeUses;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.grammar.text.Span;
import java.util.List;

/** {@code node-without-pattern}. */
public final class NodeWithoutPattern implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "node-without-pattern",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "The C++ builds a target node, and nothing selects it.",
          """
          A node that reaches the selector needs a pattern or a case in `Select`. Without one, `llc`
          stops with "Cannot select".

          The rule reports a node that is in no pattern. It also reports one that patterns match only
          as an operand of another node, if a function returns it as the lowered value, because any
          user may then get it. A wrapper around an address that is matched only under a load is the
          usual case.

          It is silent where the selector's C++ names the node, where other C++ tests for it and so
          may replace it, and while any pattern has an error. It is `info`, because the code that
          builds the node may never run.
          """,
          example(""),
          example("def : Pat<(demo_mac GPR:$a, GPR:$b), (ADD $a, $b)>;\n"));

  private static final Question<List<Opcode>> BUILT =
      RuleContext.question("built nodes", backend -> backend.cpp().uses().builtTargetNodes());

  private static Example example(String pattern) {
    return new Example(
        "def demo_mac : SDNode<\"DemoISD::MAC\", SDTIntBinOp>;\n" + pattern,
        """
        SDValue DemoTargetLowering::lowerMac(SDValue Op, SelectionDAG &DAG) const {
          return DAG.getNode(DemoISD::MAC, SDLoc(Op), MVT::i32, Op.getOperand(0), Op.getOperand(1));
        }
        """);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BUILT, this::check);
  }

  private void check(Opcode opcode, RuleContext backend, FindingLog report) {
    OpcodeUses uses = backend.cpp().uses();
    if (!backend.entriesRootedAt(opcode).isEmpty()
        || uses.mayBeTaken(opcode)
        || NodeDefs.isComplexRoot(opcode, backend)
        || backend.ask(BackendQuestions.HAS_ERRORS)) {
      return;
    }
    List<SdNode> defs = NodeDefs.of(opcode, backend);
    SdNode nested =
        defs.stream()
            .filter(node -> PatternParts.isUsed(node.def(), backend))
            .findFirst()
            .orElse(null);
    if (nested != null) {
      String message =
          ("Patterns match '%s' only as an operand of other nodes, but the C++ returns %s for any user."
                  + " Elsewhere it ends in \"Cannot select\". Add a pattern for the node alone.")
              .formatted(nested.name(), opcode);
      uses.builds(opcode).stream()
          .filter(NodeBuild::isReturned)
          .findFirst()
          .ifPresent(build -> report.add(finding(message, nested, build.place()), nested.def()));
      return;
    }
    Span build = uses.firstBuild(opcode).orElseThrow();
    String message =
        "The C++ builds %s, and neither a pattern nor the selector's C++ takes it. Such code ends in \"Cannot select\". Add a pattern for %s."
            .formatted(
                opcode, defs.isEmpty() ? "it, with an SDNode" : "'" + defs.get(0).name() + "'");
    if (defs.isEmpty()) {
      report.add(PAGE.finding(message, build));
    } else {
      report.add(finding(message, defs.get(0), build), defs.get(0).def());
    }
  }

  private static Diagnostic finding(String message, SdNode node, Span build) {
    return PAGE.finding(message, node.def().span()).withRelated("the node is built here", build);
  }
}
