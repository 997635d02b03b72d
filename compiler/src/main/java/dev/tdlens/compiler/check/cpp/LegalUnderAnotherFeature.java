package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.isel.Trees;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Processors;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** {@code legal-under-another-feature}. */
public final class LegalUnderAnotherFeature implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "legal-under-another-feature",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "A pattern asks for one feature, and its operation is Legal only with another.",
          """
          The lowering makes an operation Legal under some features, and a pattern for it asks for
          others. On a subtarget that has just what the pattern asks for, the operation is expanded
          before selection, and the instruction goes unused. Make the operation Legal under the
          pattern's features too, or add the lowering's feature to the pattern.

          The rule looks at the root of each pattern. It is silent where the lowering's features
          include the pattern's, since the lowering then guards the instruction. It needs a subtarget
          that shows the fault: one of the target's processors, or the nearest one with the features
          that the pattern asks for. An operation that is Legal under a feature and has no pattern
          there is `legal-op-without-pattern`.
          """,
          example("STI.hasMul()"),
          example("STI.hasMul() || STI.hasFPU()"));

  private static final Set<Opcode> PLAIN = Set.copyOf(PlainOperations.ALL);

  private static Example example(String test) {
    return new Example(
        """
        def MIN : RR<"min">;
        def : Pat<(smin GPR:$a, GPR:$b), (MIN $a, $b)>, Requires<[HasFPU]>;
        """,
        """
        DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM, const DemoSubtarget &STI)
            : TargetLowering(TM) {
          addRegisterClass(MVT::i32, &Demo::GPRRegClass);
          if (%s)
            setOperationAction(ISD::SMIN, MVT::i32, Legal);
        }
        """
            .formatted(test));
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
    PatternNode root = entry.source();
    Opcode opcode = CppRules.opcodeOf(root);
    if (opcode == null
        || entry.predicates().isEmpty()
        || !PLAIN.contains(opcode)
        || root.typeCount() != 1) {
      return;
    }
    CppFacts cpp = backend.cpp();
    ValueType type = root.type(0);
    if (cpp.actions().settings(opcode, type.name()).size() < 2
        || cpp.uses().isBuiltBySelector(opcode)
        || Trees.holds(
            root, node -> node.symbol() instanceof SdNode inner && !inner.opcode().isGeneric())) {
      return;
    }
    Condition applies = backend.conditionOf(entry).and(cpp.actions().isLegal(type.name()));
    for (PatternNode operand : root.children()) {
      if (operand.typeCount() == 1 && !operand.type(0).isPointer()) {
        applies = applies.and(cpp.actions().isLegal(operand.type(0).name()));
      }
    }
    check(entry, opcode, applies, backend, report);
  }

  private static void check(
      PatternEntry entry,
      Opcode opcode,
      Condition applies,
      RuleContext backend,
      Consumer<Diagnostic> report) {
    CppFacts cpp = backend.cpp();
    ValueType type = entry.source().type(0);
    List<ActionSetting> settings = cpp.actions().settings(opcode, type.name());
    List<String> asked = CppRules.featuresOf(applies, cpp);
    ActionSetting legal =
        settings.stream()
            .filter(each -> each.action() == Action.LEGAL && !each.when().and(applies).isFalse())
            .findFirst()
            .orElse(null);
    // Where the lowering's test includes the pattern's, it is meant to guard the instruction.
    if (legal == null || includes(legal.when(), backend.conditionOf(entry), cpp)) {
      return;
    }
    List<String> further = new ArrayList<>(CppRules.featuresOf(legal.when().and(applies), cpp));
    further.removeAll(asked);
    for (ActionSetting setting : settings) {
      Action action = setting.action();
      Condition removed = applies.and(setting.when()).surely();
      if (further.isEmpty()
          || action == null
          || !Legalization.replaces(action, opcode, type.isVector(), cpp.release())
          || !CppRules.featuresOf(removed, cpp).equals(asked)) {
        continue;
      }
      Optional<Processors.Chip> chip = backend.processors().witness(removed, applies);
      if (chip.isPresent()) {
        String subject = opcode.spelling(cpp.release()) + " on " + type;
        String message =
            ("%s is %s without +%s, which this pattern does not ask for. It then never fires%s. Make"
                    + " the operation Legal under the pattern's features, or add the feature to its predicates.")
                .formatted(
                    subject,
                    action,
                    String.join(",+", further),
                    backend.processors().instance(chip.get()));
        Diagnostic finding = PAGE.finding(message, PatternPlaces.of(entry));
        report.accept(
            backend.withEvidence(CppRules.withOrigin(finding, subject, legal), entry, removed));
        return;
      }
    }
  }

  /** Whether the fewest features that meet one condition bring all that another asks for. */
  private static boolean includes(Condition narrow, Condition wide, CppFacts cpp) {
    return CppRules.featuresOf(narrow.and(wide), cpp).equals(CppRules.featuresOf(narrow, cpp));
  }
}
