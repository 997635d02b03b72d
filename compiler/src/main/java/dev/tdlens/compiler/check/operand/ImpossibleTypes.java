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
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code impossible-types}. */
public final class ImpossibleTypes implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "impossible-types",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          true,
          "A source has a node whose types no DAG combines.",
          """
          The type profiles of some nodes allow more than SelectionDAG does. It never builds a `bitconvert`
          between types of different sizes or to the same type, an extending load or a truncating store
          whose memory is not narrower than its value, or a `sext_inreg` from the value's own width.
          Correct the types, or remove the pattern.

          It is `info` in a multiclass, whose other copies may be alive. A pattern is not reported if it
          can match in some hardware mode, or with some alternative of its fragments.
          """,
          Example.of(
              """
          def : Pat<(i32 (bitconvert (f64 FPR:$a))), (COPY_TO_REGCLASS $a, GPR)>;
          """),
          Example.of(
              """
          def : Pat<(i64 (bitconvert (f64 FPR:$a))), (COPY_TO_REGCLASS $a, GPR64)>;
          """));

  private static final Set<NodePredicate.Check> RESIZING =
      Set.of(
          NodePredicate.Check.ANY_EXTENDING,
          NodePredicate.Check.SIGN_EXTENDING,
          NodePredicate.Check.ZERO_EXTENDING,
          NodePredicate.Check.TRUNCATING);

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
    String problem = entry.variant() == 0 ? problemIn(entry.source()) : null;
    if (problem != null
        && backend.entriesOf(entry.def()).stream()
            .allMatch(each -> problemIn(each.source()) != null)) {
      boolean alone = entry.def().locations().size() == 1;
      String message =
          "%s never matches in SelectionDAG, which has no %s. Correct the types."
              .formatted(PatternPlaces.subject(entry.def()), problem);
      report.accept(
          Diagnostic.of(
              PAGE.code(),
              alone ? Severity.WARNING : Severity.INFO,
              message,
              PatternPlaces.of(entry)));
    }
  }

  private static @Nullable String problemIn(PatternNode node) {
    String problem = node.childCount() == 0 ? null : problemAt(node);
    for (int i = 0; i < node.childCount() && problem == null; i++) {
      problem = problemIn(node.child(i));
    }
    return problem;
  }

  private static @Nullable String problemAt(PatternNode node) {
    if (Shapes.hasOpcode(node, Isd.BITCAST)) {
      ValueType from = node.child(0).type(0);
      ValueType to = node.type(0);
      boolean differ = from.bits() > 0 && to.bits() > 0 && from.bits() != to.bits();
      return from == to || differ ? "bitconvert from " + from + " to " + to : null;
    } else if (Shapes.hasOpcode(node, Isd.SIGN_EXTEND_INREG)) {
      return unlessNarrower(node.child(1).def(), node.type(0), "sext_inreg of %s in %s");
    }
    boolean resizes = false;
    Def memory = null;
    for (PredicateCall call : node.predicates()) {
      resizes |= call.predicate().checks().stream().anyMatch(RESIZING::contains);
      memory = call.predicate().memoryType() == null ? memory : call.predicate().memoryType();
    }
    if (resizes && Shapes.hasOpcode(node, Isd.LOAD)) {
      return unlessNarrower(memory, node.type(0), "extending load of %s to %s");
    }
    return resizes && Shapes.hasOpcode(node, Isd.STORE)
        ? unlessNarrower(memory, node.child(0).type(0), "truncating store to %s of %s")
        : null;
  }

  private static @Nullable String unlessNarrower(@Nullable Def part, ValueType whole, String what) {
    return part != null
            && part.isA("ValueType")
            && whole.bits() > 0
            && !whole.isScalableVector()
            && part.integer("Size") >= whole.bits()
        ? what.formatted(part.name(), whole)
        : null;
  }
}
