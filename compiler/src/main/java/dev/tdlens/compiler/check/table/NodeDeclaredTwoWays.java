package dev.tdlens.compiler.check.table;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.release.GeneratorTrait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code node-declared-two-ways}. */
public final class NodeDeclaredTwoWays implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "node-declared-two-ways",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          /* onByDefault= */ true,
          "Two `SDNode`s describe one opcode differently, so `-gen-sd-node-info` leaves it out.",
          """
          That back end writes the target's enumeration of nodes. It skips an opcode whose defs differ in the
          number of results or operands, in chain, glue or memory operand, or in flags. C++ that names the
          opcode then fails to compile, unless it declares the opcode itself. Make the defs agree, or give
          each an opcode of its own.

          The rule is silent if the build is known not to run that back end. It follows
          `-sdnode-namespace`.
          """,
          example("DemoISD::COUNT"),
          example("DemoISD::COUNT_PAIR"));

  private static final List<String> COMPARED =
      List.of(
          "SDNPHasChain",
          "SDNPOutGlue",
          "SDNPInGlue",
          "SDNPOptInGlue",
          "SDNPMemOperand",
          "SDNPVariadic");

  private static Example example(String opcode) {
    return Example.of(
        """
        def count : SDNode<"DemoISD::COUNT", SDTIntUnaryOp>;
        def count_pair : SDNode<"%s", SDTIntBinOp>;
        """
            .formatted(opcode));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.SD_NODE_INFO);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog log) {
    if (!backend.release().has(GeneratorTrait.NODE_INFO)) {
      return;
    }
    String namespace =
        backend.build().possibleRunsOf(BackEnd.SD_NODE_INFO).stream()
            .flatMap(run -> run.valueOf("-sdnode-namespace").stream())
            .findFirst()
            .orElse(backend.defsOf("Target").get(0).name() + "ISD");
    Map<String, SdNode> first = new HashMap<>();
    for (SdNode node : backend.ask(BackendQuestions.NODES)) {
      SdNode earlier =
          node.enumerator().startsWith(namespace + "::")
              ? first.putIfAbsent(node.enumerator(), node)
              : null;
      String difference = earlier == null ? null : difference(earlier, node);
      if (earlier != null && difference != null) {
        String message =
            "%s are both %s, but differ in %s, so -gen-sd-node-info leaves that opcode out. Make them"
                + " agree, or declare the opcode in the C++.";
        String both = Phrases.named(List.of(earlier.def(), node.def()));
        log.add(
            PAGE.finding(message.formatted(both, node.enumerator(), difference), node.def().span())
                .withRelated("the other def", earlier.def().span()),
            node.def());
      }
    }
  }

  private static @Nullable String difference(SdNode a, SdNode b) {
    if (a.resultCount() != b.resultCount()) {
      return "their number of results";
    } else if (a.operandCount() != b.operandCount()) {
      return "their number of operands";
    }
    return Stream.concat(
            COMPARED.stream().filter(property -> has(a, property) != has(b, property)),
            Stream.of("IsStrictFP", "TSFlags")
                .filter(field -> !Objects.equals(a.def().find(field), b.def().find(field))))
        .findFirst()
        .orElse(null);
  }

  private static boolean has(SdNode node, String property) {
    return node.def().defs("Properties").stream().anyMatch(each -> each.isNamed(property));
  }
}
