package dev.tdlens.compiler.check.operand;

import dev.tdlens.compiler.check.isel.Trees;
import dev.tdlens.compiler.check.rule.PatternPlaces;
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
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** {@code pattern-drops-value}. */
public final class PatternDropsValue implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-drops-value",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "The result ignores a value on which the source depends.",
          """
          `llvm-tblgen` rejects a name that the result does not use, unless the source has it twice. Such a
          leaf still matches any value, and the same instructions are selected whatever it is. Often the
          author meant it to be a value computed from the other operands.

          The rule looks at sources that consist of plain integer arithmetic without C++ predicates. It
          passes over `(xor $x, $x)` and `(sub $x, $x)`.
          """,
          Example.of(
              """
          def : Pat<(xor (add GPR:$a, GPR:$sign), GPR:$sign), (INC $a, 0)>;
          """),
          Example.of(
              """
          def : Pat<(abs GPR:$a), (INC $a, 0)>;
          """));

  private static final Set<Opcode> ARITHMETIC =
      Set.of(
          Isd.ADD,
          Isd.SUB,
          Isd.MUL,
          Isd.AND,
          Isd.OR,
          Isd.XOR,
          Isd.SHL,
          Isd.SRL,
          Isd.SRA,
          Isd.ROTL,
          Isd.ROTR,
          Isd.SMIN,
          Isd.SMAX,
          Isd.UMIN,
          Isd.UMAX,
          Isd.SDIV,
          Isd.UDIV,
          Isd.SREM,
          Isd.UREM,
          Isd.SIGN_EXTEND,
          Isd.ZERO_EXTEND,
          Isd.TRUNCATE,
          Isd.ABS);

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    if (entry.variant() != 0 || !isArithmetic(entry.source())) {
      return;
    }
    List<PatternNode> dropped = new ArrayList<>(0);
    Trees.eachEdge(
        entry.source(),
        (parent, child) -> {
          String name = child.name();
          if (name != null
              && Roots.isOpen(child)
              && !child.is(Atom.Kind.REGISTER)
              && !cancels(parent)
              && Trees.pathTo(name, entry.source()).stream()
                  .map(PatternNode::name)
                  .allMatch(
                      above -> above == null || Trees.pathTo(above, entry.result()).isEmpty())) {
            dropped.add(child);
          }
        });
    if (!dropped.isEmpty()) {
      PatternNode first = dropped.get(0);
      String message =
          "$%s matches any value, and the result does not use it. That is right only if its uses cancel. Match the value that you mean, or pass it on."
              .formatted(first.name());
      report.accept(PAGE.finding(message, PatternPlaces.of(entry.def(), first.span())));
    }
  }

  private static boolean isArithmetic(PatternNode node) {
    return node.childCount() == 0
        ? Shapes.isImmediate(node) || node.predicates().isEmpty()
        : node.symbol() instanceof SdNode operator
            && ARITHMETIC.contains(operator.opcode())
            && node.predicates().isEmpty()
            && node.children().stream().allMatch(PatternDropsValue::isArithmetic);
  }

  private static boolean cancels(PatternNode node) {
    return (Shapes.hasOpcode(node, Isd.XOR) || Shapes.hasOpcode(node, Isd.SUB))
        && Objects.equals(node.child(0).name(), node.child(1).name());
  }
}
