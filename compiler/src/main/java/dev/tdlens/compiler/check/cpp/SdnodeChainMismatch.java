package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.usage.NodeBuild;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import java.util.List;
import java.util.Optional;

/** {@code sdnode-chain-mismatch}. */
public final class SdnodeChainMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "sdnode-chain-mismatch",
          Group.AGAINST_THE_CPP,
          Severity.WARNING,
          true,
          "An `SDNode` and the C++ that builds it disagree about its chain.",
          """
          `SDNPHasChain` tells the matcher that operand 0 is a chain. If the C++ passes one and the
          property is missing, every operand is taken for the next, and the node cannot be selected
          or loses its order. If the property is there and the C++ passes none, the first real
          operand is taken for the chain. Make the two agree.

          The rule reads each `getNode` and `getMemIntrinsicNode` whose opcode is spelt out, and
          goes by its result types and the number of its operands. It covers nodes that are in a
          pattern and have no case in `Select`.
          """,
          example(""),
          example(", [SDNPHasChain]"));

  private static Example example(String properties) {
    return new Example(
        """
        def demo_in : SDNode<"DemoISD::IN", SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>%s>;
        let hasSideEffects = true in
        def IN : Inst<(outs GPR:$d), (ins GPR:$p), "in $d, $p", [(set GPR:$d, (demo_in GPR:$p))]>;
        """
            .formatted(properties),
        """
        SDValue DemoTargetLowering::lowerIn(SDValue Op, SelectionDAG &DAG) const {
          return DAG.getNode(DemoISD::IN, SDLoc(Op), {MVT::i32, MVT::Other},
                             {Op.getOperand(0), Op.getOperand(2)});
        }
        """);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.NODES, this::check);
  }

  private void check(SdNode node, RuleContext backend, FindingLog report) {
    if (!backend.cpp().files().isEmpty()) {
      judge(node, backend.cpp())
          .filter(finding -> NodeDefs.isOnlyReading(node, List.of(NodeProperty.HAS_CHAIN), backend))
          .ifPresent(finding -> report.add(finding, node.def()));
    }
  }

  private static Optional<Diagnostic> judge(SdNode node, CppFacts cpp) {
    if (node.opcode().isGeneric() || cpp.selectCase(node.opcode()).isPresent()) {
      return Optional.empty();
    }
    return cpp.uses().builds(node.opcode()).stream()
        .filter(build -> disagrees(node, build))
        .findFirst()
        .map(build -> finding(node, build));
  }

  private static boolean disagrees(SdNode node, NodeBuild build) {
    int operands = build.operands().orElse(-1);
    if (node.has(NodeProperty.HAS_CHAIN)) {
      boolean noRoomForChain =
          operands >= 0 && !build.mayEndInFlags() && operands == node.operandCount();
      return !build.hasChain().orElse(!noRoomForChain);
    }
    int least = build.mayEndInFlags() ? operands - 1 : operands;
    return build.hasChain().orElse(false) && (operands < 0 || least > node.operandCount());
  }

  private static Diagnostic finding(SdNode node, NodeBuild build) {
    String message;
    if (!node.has(NodeProperty.HAS_CHAIN)) {
      message =
          "'%s' lacks SDNPHasChain, but the C++ builds %s with a chain. The matcher takes the"
              + " chain for the first operand, and the instruction has none. Add the property.";
    } else if (build.operands().orElse(-1) == node.operandCount()) {
      message =
          "'%s' has SDNPHasChain, but the C++ builds %s without a chain. The matcher takes the"
              + " first operand for the chain. Remove the property, or pass a chain.";
    } else {
      message =
          "'%s' has SDNPHasChain, but the C++ builds %s without a chain among its results, where the"
              + " matcher looks for one. Add MVT::Other to its types, or remove the property.";
    }
    return PAGE.finding(message.formatted(node.name(), node.enumerator()), node.def().span())
        .withRelated("the node is built here", build.place());
  }
}
