package dev.tdlens.compiler.check.rule;

import dev.tdlens.compiler.check.Backend;
import dev.tdlens.compiler.check.EntryRule;
import dev.tdlens.compiler.check.RulePage;
import dev.tdlens.compiler.check.RulePage.Example;
import dev.tdlens.compiler.check.RulePage.Group;
import dev.tdlens.compiler.check.reach.Shapes;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.lowering.Lowering;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.lowering.logic.Verdict;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.ComplexPattern;
import dev.tdlens.compiler.target.SdNode;
import java.util.List;
import java.util.function.Consumer;

/** {@code pattern-missing-predicate}. */
public final class PatternMissingPredicate implements EntryRule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-missing-predicate",
          Group.FEATURES,
          Severity.INFO,
          true,
          "A `Pat` emits an instruction without asking for the features that it needs.",
          """
          A `Pat` does not inherit the `Predicates` of the instructions in its result. Unless its own
          predicates imply theirs, it selects them for subtargets that do not have them. Add the
          missing predicate with `Requires`.

          The rule follows implied features and hardware modes. From the backend's C++ it takes when
          each type of the source is legal and when each operation is expanded. It passes over
          sources with a target node or a complex pattern, which only C++ can bring about, and
          predicates that it cannot read. It is `info`, because C++ that it does not follow may
          still keep the node from arising.
          """,
          example(""),
          example(", Requires<[HasDSP]>"));

  private static Example example(String requires) {
    return Example.of(
        """
        def MUL : RR<"mul">, Requires<[HasMul]>;
        def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>REQUIRES;
        """
            .replace("REQUIRES", requires));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void check(PatternEntry entry, Backend backend, Consumer<Diagnostic> report) {
    if (!isGeneric(entry.source())) {
      return;
    }
    Condition selected = null;
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      Def instruction = Trees.instructionOf(node).def();
      for (Def needed :
          instruction == entry.def() ? List.<Def>of() : instruction.defs("Predicates")) {
        if (entry.predicates().contains(needed)) {
          continue;
        }
        if (selected == null) {
          selected = backend.conditionOf(entry).and(whenArises(entry.source(), backend.lowering()));
        }
        Condition feature = backend.lowering().conditions().of(needed);
        if (selected.implies(feature) == Verdict.NO) {
          Diagnostic finding = describe(entry, instruction, needed);
          report.accept(backend.withEvidence(finding, entry, selected.and(feature.not())));
          return;
        }
      }
    }
  }

  private static boolean isGeneric(PatternNode node) {
    boolean generic =
        node.symbol() instanceof SdNode operator
            ? operator.opcode().startsWith("ISD::") && node.intrinsic() == null
            : !(node.symbol() instanceof ComplexPattern);
    for (int i = 0; generic && i < node.childCount(); i++) {
      generic = isGeneric(node.child(i));
    }
    return generic;
  }

  /** The subtargets on which legalization leaves a tree standing. */
  private static Condition whenArises(PatternNode node, Lowering lowering) {
    Condition arises = Condition.TRUE;
    if (node.typeCount() > 0 && node.type(0).bits() > 0 && !Shapes.isImmediate(node)) {
      arises = lowering.actions().isLegal(node.type(0).name());
      if (node.symbol() instanceof SdNode operator) {
        arises =
            arises.and(
                lowering.actions().mayReachSelection(operator.opcode(), node.type(0).name()));
      }
    }
    for (int i = 0; i < node.childCount(); i++) {
      arises = arises.and(whenArises(node.child(i), lowering));
    }
    return arises;
  }

  private static Diagnostic describe(PatternEntry entry, Def instruction, Def needed) {
    String message =
        ("'%s' needs %s, but this pattern does not ask for it, and so selects it for subtargets that"
                + " lack it. Add %2$s to the pattern's predicates.")
            .formatted(instruction.name(), needed.name());
    return PAGE.finding(message, Places.of(entry))
        .withRelated("'" + instruction.name() + "' is declared here", instruction.span());
  }
}
