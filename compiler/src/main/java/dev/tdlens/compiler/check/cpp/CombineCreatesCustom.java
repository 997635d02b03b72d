package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.action.OperationActions;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.fold.Guard;
import dev.tdlens.compiler.isel.fold.Level;
import dev.tdlens.compiler.isel.fold.Rewrite;
import dev.tdlens.compiler.isel.fold.Rewrites;
import dev.tdlens.compiler.isel.fold.Shape;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code combine-creates-custom}. */
public final class CombineCreatesCustom implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "combine-creates-custom",
          Group.AGAINST_THE_CPP,
          Severity.INFO,
          true,
          "A generic fold turns this Legal operation into a node that is Custom or Expand.",
          """
          Many of the combiner's folds do not ask whether the nodes that they create are legal, and
          they run after legalization too. A new constant counts as a node. LLVM legalizes the new
          node again, so the outcome is worse code, a loop if the lowering builds the old shape, or
          "Cannot select" if the lowering keeps the node.

          Veto the fold with its hook (`isFAbsFree`, `isFNegFree`), make the new node Legal and give
          it a pattern, or lower to a target node, which generic folds leave alone.

          The fold and the actions are proven for some subtarget. What the lowering then does is
          C++ that is not read, so the finding is `info`.
          """,
          example(""),
          example("bool DemoTargetLowering::isFAbsFree(EVT VT) const { return true; }\n"));

  /** The folds by the operation that they are about, which for a cast is its operand. */
  private static final Map<Opcode, List<Rewrite>> FOLDS =
      Rewrites.FOLDS.stream().collect(Collectors.groupingBy(fold -> subject(fold).opcode()));

  private static Example example(String hook) {
    return CppRules.example(
        """
        def FABS : Inst<(outs FPR:$d), (ins FPR:$a), "fabs $d, $a", [(set FPR:$d, (fabs FPR:$a))]>;
        """,
        """
        addRegisterClass(MVT::i64, &Demo::GPR64RegClass);
        addRegisterClass(MVT::f64, &Demo::FPRRegClass);
        setOperationAction(ISD::AND, MVT::i64, Custom);
        """,
        hook);
  }

  private record Operation(Opcode opcode, ValueType type) {
    String describe(LlvmRelease release) {
      return opcode.spelling(release) + " on " + type.name();
    }
  }

  private static Shape.Operation subject(Rewrite fold) {
    return fold.from().opcode() == Isd.BITCAST
        ? (Shape.Operation) fold.from().operands().get(0)
        : fold.from();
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
    PatternNode source = entry.source();
    List<Rewrite> folds = FOLDS.get(CppRules.opcodeOf(source));
    if (folds == null
        || source.typeCount() != 1
        || source.type(0).isVector()
        || !source.children().stream()
            .allMatch(operand -> operand.isLeaf() && operand.name() != null)
        || backend.cpp().actions().isEmpty()) {
      return;
    }
    for (Rewrite fold : folds) {
      Guard.Site site = siteOf(fold, source.type(0), backend);
      Diagnostic finding = site == null ? null : judge(fold, site, entry, backend);
      if (finding != null) {
        report.accept(finding);
        return;
      }
    }
  }

  /** The sign changes have an integer of the same size on the other side of their cast. */
  private static Guard.@Nullable Site siteOf(Rewrite fold, ValueType type, RuleContext backend) {
    ValueType other = fold.guard().hook() == null ? type : backend.types().named("i" + type.bits());
    if (other == null) {
      return null;
    }
    boolean castOutside = fold.from().opcode() == Isd.BITCAST;
    return new Guard.Site(
        backend.cpp(),
        Level.LEGAL_OPERATIONS,
        castOutside ? other : type,
        castOutside ? type : other);
  }

  private static @Nullable Diagnostic judge(
      Rewrite fold, Guard.Site site, PatternEntry entry, RuleContext backend) {
    OperationActions actions = backend.cpp().actions();
    Set<Operation> matched = operations(fold.from(), site.root(), site, new LinkedHashSet<>());
    Condition fires = backend.conditionOf(entry).and(fold.guard().test().apply(site));
    for (Operation operation : matched) {
      String type = operation.type.name();
      fires = fires.and(actions.isLegal(type)).and(mayBeLegal(operation, actions));
    }
    fires = fires.and(actions.isLegal(site.x().name()));
    for (Operation made : operations(fold.to(), site.root(), site, new LinkedHashSet<>())) {
      for (ActionSetting setting : actions.settings(made.opcode, made.type.name())) {
        Condition where = fires.and(setting.when()).surely();
        boolean lowered = setting.action() == Action.CUSTOM || setting.action() == Action.EXPAND;
        // A backend that expands everything and then lists exceptions often omits scalar logic,
        // which Expand leaves alone.
        boolean harmless =
            setting.source() == ActionSetting.Source.BLANKET
                && !Legalization.replaces(
                    Action.EXPAND, made.opcode, made.type.isVector(), backend.cpp().release());
        if (lowered && !harmless && !where.isFalse() && made.opcode != Isd.BITCAST) {
          return withEvidence(
              finding(fold, made.describe(backend.cpp().release()), setting, entry),
              fold,
              site,
              where,
              backend);
        }
      }
    }
    return null;
  }

  /** Without C++, an operation that the settings file does not mention counts as Legal. */
  private static Condition mayBeLegal(Operation operation, OperationActions actions) {
    String type = operation.type.name();
    return actions.areRead()
        ? actions.is(operation.opcode, type, Action.LEGAL)
        : actions
            .mayReachSelection(operation.opcode, type)
            .and(actions.is(operation.opcode, type, Action.CUSTOM).not());
  }

  private static Set<Operation> operations(
      Shape shape, ValueType leafType, Guard.Site site, Set<Operation> found) {
    if (shape instanceof Shape.Operation operation) {
      ValueType type = operation.typed() == Shape.Typed.AS_X ? site.x() : site.root();
      found.add(new Operation(operation.opcode(), type));
      operation.operands().forEach(operand -> operations(operand, type, site, found));
    } else if (!(shape instanceof Shape.Variable || shape instanceof Shape.Real)) {
      found.add(new Operation(Isd.CONSTANT, leafType));
    }
    return found;
  }

  private static Diagnostic finding(
      Rewrite fold, String made, ActionSetting setting, PatternEntry entry) {
    String hook = fold.guard().hook();
    String message =
        ("In the combiner %s, after legalization too. That makes a new %s, which is %s: worse"
                + " code, a loop with the lowering, or \"Cannot select\". %s the new node Legal with"
                + " a pattern, or lower to a target node.")
            .formatted(
                fold.effect(),
                made,
                setting.action(),
                hook == null ? "Make" : "Return true from " + hook + ", make");
    return CppRules.withOrigin(PAGE.finding(message, PatternPlaces.of(entry)), made, setting);
  }

  private static Diagnostic withEvidence(
      Diagnostic finding, Rewrite fold, Guard.Site site, Condition where, RuleContext backend) {
    String dag = fold.sample(site.root(), site.x(), backend.cpp().release());
    return backend
        .cpp()
        .conditions()
        .sample(where)
        .map(choice -> finding.withEvidence(new Diagnostic.Evidence(dag, choice.features())))
        .orElse(finding);
  }
}
