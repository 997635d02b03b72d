package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.function.Consumer;

/** {@code pattern-missing-predicate}. */
public final class PatternMissingPredicate implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-missing-predicate",
          Group.FEATURES,
          Severity.INFO,
          false,
          "A `Pat` emits an instruction without asking for the features that it needs.",
          """
          A `Pat` does not inherit the `Predicates` of the instructions in its result. Unless its own
          predicates imply theirs, it selects them for subtargets that do not have them. Add the
          missing predicate with `Requires`.

          The rule follows implied features and hardware modes. From the backend's C++ it takes when
          each type and each operation of the source is legal. It is silent if every processor that
          can reach the pattern has the feature, and on a predicate that may only steer the
          instruction's own pattern. It also passes over unreadable predicates and sources with an
          intrinsic, a target node or a complex pattern, unless there is no C++ and the pattern has
          no predicate at all.

          It is `info`, because C++ that it does not follow may still keep the node from arising.
          It is off by default, because most of its findings on LLVM's own targets need a mix of
          features that no processor has.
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
  public void plan(RulePlan plan) {
    plan.eachEntry(this::check);
  }

  private void check(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    if (entry.result().def() == entry.def()
        || !(isGeneric(entry.source()) || isUnguarded(entry, backend))) {
      return;
    }
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      Instruction instruction = Trees.instructionOf(node);
      for (Def needed : instruction.def().defs("Predicates")) {
        Condition lacking = whenLacking(needed, instruction, entry, backend);
        if (!lacking.isFalse()) {
          Diagnostic finding = describe(entry, instruction.def(), needed);
          report.accept(backend.withEvidence(finding, entry, lacking));
          return;
        }
      }
    }
  }

  /** The subtargets that would select an entry although a predicate of its instruction fails. */
  private static Condition whenLacking(
      Def needed, Instruction instruction, PatternEntry entry, RuleContext backend) {
    if (entry.predicates().contains(needed)) {
      return Condition.FALSE;
    }
    Conditions conditions = backend.cpp().conditions();
    Condition met = conditions.of(needed);
    // Beside a pattern of the instruction's own, this may only say when to prefer that pattern.
    if (!needed.isA("AssemblerPredicate")
        && !instruction.pattern().isEmpty()
        && !asksForFeatures(met)) {
      return Condition.FALSE;
    }
    OperationActions actions = backend.cpp().actions();
    boolean unguarded = isUnguarded(entry, backend);
    Condition lacking = conditions.of(entry.availability()).and(met.not());
    if (!unguarded && lacking.surely().isFalse()) {
      return Condition.FALSE;
    }
    Condition tried = conditions.of(entry.availability()).and(whenArises(entry.source(), actions));
    lacking = unguarded ? tried.and(met.not()) : tried.and(met.not()).surely();
    return lacking.isFalse() || backend.processors().ruleOut(lacking, tried)
        ? Condition.FALSE
        : lacking;
  }

  /** Whether there is neither a predicate nor C++ that could keep an entry from any subtarget. */
  private static boolean isUnguarded(PatternEntry entry, RuleContext backend) {
    return entry.predicates().isEmpty() && !backend.cpp().actions().areRead();
  }

  private static boolean asksForFeatures(Condition condition) {
    return condition.isReadable()
        && condition.holds(atom -> true)
        && !condition.holds(atom -> false);
  }

  private static boolean isGeneric(PatternNode node) {
    boolean generic =
        node.symbol() instanceof SdNode operator
            ? operator.opcode().isGeneric() && node.intrinsic() == null
            : !(node.symbol() instanceof ComplexPattern);
    for (int i = 0; generic && i < node.childCount(); i++) {
      generic = isGeneric(node.child(i));
    }
    return generic;
  }

  /** The subtargets on which legalization is known to leave a tree alone. */
  private static Condition whenArises(PatternNode node, OperationActions actions) {
    Condition arises = Condition.TRUE;
    if (hasValue(node)) {
      arises = actions.isLegal(node.type(0).name());
    }
    if (node.symbol() instanceof SdNode operator && !Shapes.isImmediate(node)) {
      // Some operations are looked up by the type of their first operand, or one that they name.
      PatternNode typed = node.childCount() > 0 && hasValue(node.child(0)) ? node.child(0) : node;
      Def narrow =
          operator.opcode() == Isd.SIGN_EXTEND_INREG
              ? node.child(node.childCount() - 1).def()
              : null;
      for (PatternNode each : List.of(node, typed)) {
        String type =
            narrow != null ? narrow.name() : hasValue(each) ? each.type(0).name() : "Other";
        Condition legal =
            actions.areRead()
                ? actions.is(operator.opcode(), type, Action.LEGAL)
                : actions.mayReachSelection(operator.opcode(), type);
        arises = arises.and(legal);
      }
    }
    for (int i = 0; i < node.childCount(); i++) {
      arises = arises.and(whenArises(node.child(i), actions));
    }
    return arises;
  }

  private static boolean hasValue(PatternNode node) {
    return node.typeCount() > 0 && node.type(0).bits() > 0;
  }

  private static Diagnostic describe(PatternEntry entry, Def instruction, Def needed) {
    String message =
        ("'%s' needs %s, but this pattern does not ask for it, and so selects it for subtargets that"
                + " lack it. Add %2$s to the pattern's predicates.")
            .formatted(instruction.name(), needed.name());
    return PAGE.finding(message, PatternPlaces.of(entry))
        .withRelated("'" + instruction.name() + "' is declared here", instruction.span());
  }
}
