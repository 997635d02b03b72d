package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.cpp.interpret.CppInterpreter.Abort;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code custom-without-lowering}. */
public final class CustomWithoutLowering implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "custom-without-lowering",
          Group.AGAINST_THE_CPP,
          Severity.WARNING,
          true,
          "An operation is Custom, and `LowerOperation` aborts on it.",
          """
          The legalizer hands a Custom operation on a legal type to `LowerOperation`. With no case
          for it, the default's `llvm_unreachable` crashes the compiler, or in a release build does
          anything at all. Add the case, or choose another action.

          It is a warning for the arithmetic, logic and `select` that ordinary IR produces. It is
          `info` for other operations, which may never occur; under a condition that cannot be read;
          if `PerformDAGCombine` has a case, which may get there first; and if no `LowerOperation`
          is in sight, nor the header that would declare one. Custom on an illegal type goes to
          `ReplaceNodeResults` and is not checked. The rule is silent if `LowerOperation` names the
          opcode or might return before its default.
          """,
          example(""),
          example("  case ISD::CTLZ:\n    return lowerCTLZ(Op, DAG);\n"));

  /** Set Custom on a value type, these steer only type legalization. */
  private static final Set<Opcode> KEYED_BY_OTHER =
      Set.of(Isd.INTRINSIC_WO_CHAIN, Isd.INTRINSIC_W_CHAIN, Isd.INTRINSIC_VOID, Isd.VAARG);

  /** What IR on any vector type needs. */
  private static final List<Opcode> ON_VECTORS =
      Opcode.generics("BUILD_VECTOR VECTOR_SHUFFLE EXTRACT_VECTOR_ELT INSERT_VECTOR_ELT");

  private static Example example(String cases) {
    return CppRules.example(
        "",
        "setOperationAction(ISD::CTLZ, MVT::i32, Custom);\n",
        """
        SDValue DemoTargetLowering::LowerOperation(SDValue Op, SelectionDAG &DAG) const {
          switch (Op.getOpcode()) {
        %s  default:
            llvm_unreachable("unexpected node");
          }
        }
        """
            .formatted(cases));
  }

  /** An abort, which is certain if no other C++ could take the node first. */
  private record Cause(Abort abort, boolean certain) {}

  private record Miss(Opcode opcode, String type, boolean proven, Abort abort, Condition where) {}

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog report) {
    find(backend.cpp()).forEach(report::add);
  }

  private static List<Diagnostic> find(CppFacts cpp) {
    List<String> types = new ArrayList<>(cpp.actions().registeredTypes());
    types.add("Other");
    Map<Opcode, List<Cause>> causes = new HashMap<>();
    Map<Span, List<Miss>> byPlace = new LinkedHashMap<>();
    for (String type : types) {
      for (Opcode opcode : cpp.actions().opcodesSetCustomFor(type)) {
        if (type.equals("Other") || !KEYED_BY_OTHER.contains(opcode)) {
          for (Cause cause : causes.computeIfAbsent(opcode, key -> causesFor(key, cpp))) {
            collect(opcode, type, cause, cpp, byPlace);
          }
        }
      }
    }
    return byPlace.entrySet().stream()
        .map(same -> finding(same.getKey(), same.getValue(), cpp))
        .toList();
  }

  private static List<Cause> causesFor(Opcode opcode, CppFacts cpp) {
    if (cpp.uses().loweringCase(opcode).isPresent()) {
      return List.of();
    }
    List<Cause> causes = new ArrayList<>();
    boolean combined = cpp.uses().combineCase(opcode).isPresent();
    cpp.classes().failuresFor(opcode).forEach(abort -> causes.add(new Cause(abort, !combined)));
    if (causes.isEmpty()
        && cpp.files().stream().noneMatch(file -> file.text().contains("LowerOperation"))) {
      causes.add(new Cause(new Abort(Condition.TRUE, null), false));
    }
    return causes;
  }

  private static void collect(
      Opcode opcode, String type, Cause cause, CppFacts cpp, Map<Span, List<Miss>> byPlace) {
    OperationActions actions = cpp.actions();
    ValueType valueType = cpp.types().named(type);
    boolean fromIr = valueType != null && PlainOperations.occurs(opcode, valueType);
    boolean unlikely =
        PlainOperations.ALL.contains(opcode)
            || (valueType != null && valueType.isVector() && !ON_VECTORS.contains(opcode))
            || cpp.uses().replacementCase(opcode).isPresent();
    if (!fromIr && unlikely) {
      return;
    }

    for (ActionSetting setting : actions.settings(opcode, type)) {
      Span place = setting.place();
      if (setting.action() == Action.CUSTOM && place != null) {
        Condition crashes = setting.when().and(actions.isLegal(type)).and(cause.abort.when());
        boolean sure = !crashes.surely().isFalse();
        if (sure || (!crashes.isFalse() && crashes.isNamed() && cause.abort.when().isTrue())) {
          byPlace
              .computeIfAbsent(place, key -> new ArrayList<>())
              .add(
                  new Miss(
                      opcode,
                      type,
                      fromIr && sure && cause.certain,
                      cause.abort,
                      crashes.surely()));
        }
      }
    }
  }

  private static Diagnostic finding(Span place, List<Miss> misses, CppFacts cpp) {
    Miss worst = misses.stream().max(Comparator.comparing(Miss::proven)).orElseThrow();
    List<String> others =
        misses.stream()
            .map(Miss::opcode)
            .filter(opcode -> opcode != worst.opcode)
            .distinct()
            .map(opcode -> opcode.spelling(cpp.release()))
            .toList();
    Span abort = worst.abort.place();
    String message =
        "%s on %s is Custom, but %s, so such code crashes the compiler. Add a case for %s, or choose another action.%s"
            .formatted(
                worst.opcode.spelling(cpp.release()),
                worst.type,
                abort == null ? "there is no LowerOperation" : "LowerOperation has no case for it",
                worst.opcode.enumerator(cpp.release()),
                others.isEmpty() ? "" : " The same goes for " + String.join(", ", others) + ".");
    Diagnostic finding =
        Diagnostic.of(PAGE.code(), worst.proven ? Severity.WARNING : Severity.INFO, message, place);
    if (worst.proven) {
      String dag = PlainOperations.sample(worst.opcode, worst.type, cpp.release());
      finding =
          finding.withEvidence(new Diagnostic.Evidence(dag, CppRules.featuresOf(worst.where, cpp)));
    }
    return abort == null ? finding : finding.withRelated("it ends here", abort);
  }
}
