package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Processors;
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
import dev.tdlens.compiler.isel.reach.Precedence;
import dev.tdlens.compiler.isel.reach.Shapes;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code pattern-missing-predicate}. */
public final class PatternMissingPredicate implements Rule {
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

          The rule needs a subtarget that shows the fault, and names it: one of the target's
          processors, or the nearest one with the features that the pattern asks for. It follows
          implied features and hardware modes, leaves out what an earlier pattern takes, and learns
          from the backend's C++ when each type and each operation of the source is legal.

          It passes over predicates that cannot be read or only state a preference, and over features
          that the subtarget's C++ switches itself. C++ decides when a target node or an atomic access
          arises, so such a source counts only if there is no C++ and the pattern has no predicate. A
          source with an intrinsic also counts if the pattern asks for some other feature.

          It is `info`, because C++ that it does not follow may still keep the node from arising.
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
    if (entry.result().def() == entry.def()) {
      return;
    }
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      Instruction instruction = Trees.instructionOf(node);
      for (Def needed : instruction.def().defs("Predicates")) {
        if (entry.predicates().contains(needed) || !arisesUnasked(entry, backend)) {
          continue;
        }
        Condition lacking = whenLacking(needed, instruction, entry, backend);
        Optional<Processors.Chip> chip = witness(lacking, entry, backend);
        if (chip.isPresent()) {
          String instance = backend.processors().instance(chip.get());
          Diagnostic finding = describe(entry, instruction.def(), needed, instance);
          report.accept(backend.withEvidence(finding, entry, lacking));
          return;
        }
      }
    }
  }

  /** Whether nothing but legalization and the pattern's predicates keeps its source away. */
  private static boolean arisesUnasked(PatternEntry entry, RuleContext backend) {
    return isUnguarded(entry, backend)
        || !(Trees.holds(entry.source(), PatternMissingPredicate::isUpToCpp)
            || (Trees.holds(entry.source(), node -> node.intrinsic() != null)
                && !asksForFeatures(backend.cpp().conditions().of(entry.predicates()))));
  }

  /** The subtargets that would try an entry although they cannot run its instruction. */
  private static Condition whenLacking(
      Def needed, Instruction instruction, PatternEntry entry, RuleContext backend) {
    Conditions conditions = backend.cpp().conditions();
    Optional<Condition> assembled = conditions.ofAssembler(needed);
    Condition met = assembled.orElseGet(() -> conditions.of(needed));
    boolean unguarded = isUnguarded(entry, backend);
    boolean mayOnlyPrefer = !unguarded || !instruction.pattern().isEmpty();
    if (assembled.isEmpty() && mayOnlyPrefer && !asksForFeatures(met)) {
      return Condition.FALSE;
    }
    Condition lacking = backend.conditionOf(entry).and(met.not());
    if (!unguarded && lacking.surely().isFalse()) {
      return Condition.FALSE;
    }
    lacking = lacking.and(whenArises(entry.source(), backend.cpp().actions()));
    return unguarded ? lacking : lacking.surely();
  }

  private static Optional<Processors.Chip> witness(
      Condition lacking, PatternEntry entry, RuleContext backend) {
    if (lacking.isFalse()) {
      return Optional.empty();
    }
    Condition tried =
        backend.conditionOf(entry).and(whenArises(entry.source(), backend.cpp().actions()));
    Processors processors = backend.processors();
    return processors
        .witness(lacking, tried)
        .flatMap(
            suspect ->
                processors.witness(
                    lacking.and(backend.ask(Precedence.takenFrom(entry)).not()), tried));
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

  private static boolean isUpToCpp(PatternNode node) {
    return node.symbol() instanceof SdNode operator
        && (!operator.opcode().isGeneric() || operator.opcode().isAtomicAccess());
  }

  /** The subtargets on which legalization is known to leave a tree alone. */
  private static Condition whenArises(PatternNode node, OperationActions actions) {
    Condition arises = Condition.TRUE;
    if (hasValue(node)
        || (node.typeCount() > 0 && actions.registration(node.type(0).name()).isPresent())) {
      arises = actions.isLegal(node.type(0).name());
    }
    if (node.symbol() instanceof SdNode operator
        && !Shapes.isImmediate(node)
        && node.intrinsic() == null) {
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

  private static Diagnostic describe(
      PatternEntry entry, Def instruction, Def needed, String instance) {
    String message =
        ("'%s' needs %s, but this pattern does not ask for it, and so selects it for subtargets that"
                + " lack it%s. Add %2$s to the pattern's predicates.")
            .formatted(instruction.name(), needed.name(), instance);
    Diagnostic finding =
        PAGE.finding(message, PatternPlaces.of(entry))
            .withRelated("'" + instruction.name() + "' is declared here", instruction.span());
    Span list = entry.def().ownLetOf("Predicates");
    return list == null
        ? finding
        : finding
            .withRelated("the pattern's predicates are set here", list)
            .causedBy(List.of(list, needed), needed.name());
  }
}
