package dev.tdlens.compiler.check.operand;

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
import dev.tdlens.compiler.isel.reach.Immediates;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Symbol;
import java.util.function.Consumer;

/** {@code literal-never-matches}. */
public final class LiteralNeverMatches implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "literal-never-matches",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          true,
          "A literal in a source is written unsigned, and can never equal the constant.",
          """
          The matcher extends the sign of a constant to 64 bits before it compares it with a literal. The
          `i32` constant `0x80000000` becomes -2147483648, which is not the literal `0x80000000`. Write
          the literal as the negative number with the same bits. The same holds for `(i1 1)`, which must
          be `(i1 -1)`.

          The mask of an `and` or an `or` is compared by its bits, unless it has just one bit set. It
          is `info` if the literal is the whole source, since C++ often selects constants.
          """,
          Example.of(
              """
          def : Pat<(i32 (xor GPR:$a, 0x80000000)), (INC $a, 1)>;
          """),
          Example.of(
              """
          def : Pat<(i32 (xor GPR:$a, -2147483648)), (INC $a, 1)>;
          """));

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
    if (entry.variant() == 0) {
      check(entry.source(), entry, report);
    }
  }

  private static void check(PatternNode node, PatternEntry entry, Consumer<Diagnostic> report) {
    if (node.symbol() instanceof Symbol.Literal literal && Immediates.isConstant(node)) {
      int unused = Long.SIZE - node.type(0).bits();
      long signed = literal.value() << unused >> unused;
      if (signed != literal.value()) {
        String message =
            "%s never matches in SelectionDAG: the %s constant with the bits of %d is compared as %d. Write %4$d."
                .formatted(
                    PatternPlaces.subject(entry.def()), node.type(0), literal.value(), signed);
        Severity severity = node == entry.source() ? Severity.INFO : Severity.WARNING;
        report.accept(Diagnostic.of(PAGE.code(), severity, message, node.span()));
      }
    } else if (!(node.symbol() instanceof ComplexPattern)) {
      int compared = Shapes.hasLooseMask(node) ? 1 : node.childCount();
      for (int i = 0; i < compared; i++) {
        check(node.child(i), entry, report);
      }
    }
  }
}
