package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.usage.NodeBuild;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import java.util.List;

/** {@code sdnode-property-mismatch}. */
public final class SdnodePropertyMismatch implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "sdnode-property-mismatch",
          Group.AGAINST_THE_CPP,
          Severity.WARNING,
          true,
          "An `SDNode` and the C++ that builds it disagree about its glue, memory operand or operands.",
          """
          The matcher goes by what the `SDNode` declares, whatever the C++ has built.

          | Declared | Built | What happens |
          |---|---|---|
          | No `SDNPInGlue` or `SDNPOptInGlue` | with glue as its last operand | The glue is dropped, and the instruction may be scheduled away from the copy or comparison that it needs |
          | No `SDNPOutGlue` | with glue as its last result | The instruction has no glue for its user |
          | `SDNPInGlue` or `SDNPOutGlue` | without that glue | LLVM's check of generated node descriptions fails |
          | No `SDNPMemOperand` | with `getMemIntrinsicNode` | The instruction loses its memory operand, and is taken to alias everything |
          | `SDNPMemOperand` | with `getNode` | There is no memory operand, and a predicate that casts to `MemSDNode` misreads the node |
          | More operands | with fewer | The matcher does not find the operand |

          Declared glue that is absent, and a memory operand, are `info`, since a build without
          assertions selects such a node correctly. The rule reads each `getNode` and
          `getMemIntrinsicNode` whose opcode is spelt out. It covers nodes that are in a pattern and
          have no case in `Select`. Chains have a rule of their own, `sdnode-chain-mismatch`.
          """,
          example("SDNPHasChain"),
          example("SDNPHasChain, SDNPInGlue"));

  private static final List<NodeProperty> COMPARED =
      List.of(
          NodeProperty.HAS_CHAIN,
          NodeProperty.IN_GLUE,
          NodeProperty.OPTIONAL_IN_GLUE,
          NodeProperty.OUT_GLUE,
          NodeProperty.MEM_OPERAND);

  /** The ways to disagree. A message takes the def's name and the opcode. */
  private enum Mismatch {
    GLUE_DROPPED(
        Severity.WARNING,
        "'%s' lacks SDNPInGlue, but the C++ passes glue to %s. The matcher drops the glue, so other instructions may come between the two. Add SDNPInGlue or SDNPOptInGlue."),
    GLUE_LOST(
        Severity.WARNING,
        "'%s' lacks SDNPOutGlue, but the C++ builds %s with a glue result. The instruction then has none for its user. Add the property, or remove MVT::Glue."),
    NO_GLUE_IN(
        Severity.INFO,
        "'%s' has SDNPInGlue, but the C++ passes no glue to %s. Remove the property, or make it SDNPOptInGlue."),
    NO_GLUE_OUT(
        Severity.INFO,
        "'%s' has SDNPOutGlue, but the C++ builds %s without a glue result. Remove the property, or add MVT::Glue to its types."),
    MEMORY_LOST(
        Severity.INFO,
        "'%s' lacks SDNPMemOperand, but the C++ builds %s with a memory operand. The instruction does not get it. Add the property."),
    NO_MEMORY(
        Severity.INFO,
        "'%s' has SDNPMemOperand, but the C++ builds %s with getNode, which gives it no memory operand. Use getMemIntrinsicNode, or remove the property."),
    TOO_FEW_OPERANDS(
        Severity.WARNING,
        "'%s' has more operands than the C++ passes to %s, so a pattern looks for one that is not there. Make the type profile and the call agree.");

    final Severity severity;
    final String message;

    Mismatch(Severity severity, String message) {
      this.severity = severity;
      this.message = message;
    }
  }

  private static Example example(String properties) {
    return new Example(
        """
        def demo_out : SDNode<"DemoISD::OUT", SDTNone, [%s]>;
        let Uses = [R0], hasSideEffects = true in
        def OUT : Inst<(outs), (ins), "out", [(demo_out)]>;
        """
            .formatted(properties),
        """
        SDValue DemoTargetLowering::lowerOut(SDValue Op, SelectionDAG &DAG) const {
          SDValue Copy = DAG.getCopyToReg(Op.getOperand(0), SDLoc(Op), Demo::R0, Op.getOperand(2), SDValue());
          return DAG.getNode(DemoISD::OUT, SDLoc(Op), MVT::Other, Copy, Copy.getValue(1));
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
    if (node.opcode().isGeneric() || backend.cpp().selectCase(node.opcode()).isPresent()) {
      return;
    }
    for (Mismatch mismatch : Mismatch.values()) {
      backend.cpp().uses().builds(node.opcode()).stream()
          .filter(build -> shows(mismatch, node, build))
          .findFirst()
          .filter(build -> NodeDefs.isOnlyReading(node, COMPARED, backend))
          .ifPresent(
              build ->
                  report.add(
                      PAGE.finding(
                              mismatch.message.formatted(node.name(), node.enumerator()),
                              node.def().span())
                          .withSeverity(mismatch.severity)
                          .withRelated("the node is built here", build.place())
                          .causedBy(List.of(node.def(), mismatch), mismatch.name()),
                      node.def()));
    }
  }

  private static boolean shows(Mismatch mismatch, SdNode node, NodeBuild build) {
    int chain = node.has(NodeProperty.HAS_CHAIN) ? 1 : 0;
    int passed =
        node.operandCount() < 0 ? Integer.MAX_VALUE : build.operands().orElse(Integer.MAX_VALUE);
    List<NodeBuild.Result> results = build.results();
    NodeBuild.Result last =
        results.isEmpty() ? NodeBuild.Result.UNKNOWN : results.get(results.size() - 1);
    boolean takesGlue = node.has(NodeProperty.IN_GLUE) || node.has(NodeProperty.OPTIONAL_IN_GLUE);
    return switch (mismatch) {
      case GLUE_DROPPED -> !takesGlue && build.endsInGlue();
      case GLUE_LOST -> !node.has(NodeProperty.OUT_GLUE) && last == NodeBuild.Result.GLUE;
      case NO_GLUE_IN ->
          node.has(NodeProperty.IN_GLUE)
              && !build.endsInGlue()
              && passed == chain + node.operandCount();
      case NO_GLUE_OUT ->
          node.has(NodeProperty.OUT_GLUE)
              && !results.isEmpty()
              && last != NodeBuild.Result.GLUE
              && (last != NodeBuild.Result.UNKNOWN || results.size() == chain + node.resultCount());
      case MEMORY_LOST -> !node.has(NodeProperty.MEM_OPERAND) && build.accessesMemory();
      case NO_MEMORY -> node.has(NodeProperty.MEM_OPERAND) && !build.accessesMemory();
      // A missing chain is the other rule's finding.
      case TOO_FEW_OPERANDS ->
          passed < node.operandCount() + (build.hasChain().orElse(false) ? chain : 0);
    };
  }
}
