package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Removals;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.global.GlobalFate;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.reach.Selectors;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code pattern-for-expanded-op}. */
public final class PatternForExpandedOp implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-for-expanded-op",
          Group.NEVER_MATCHES,
          Severity.WARNING,
          true,
          "The pattern needs an operation that legalization removes.",
          """
          An operation whose action is Expand, LibCall or Promote never reaches the selector, so
          its instruction goes unused. Many operations, such as `smin`, `abs` and `bitreverse`, are
          Expand until the backend says otherwise. Set the operation Legal, or remove the pattern.

          The rule needs the action to be proven in every subtarget that has the pattern and the
          type, for every alternative of the pattern. It covers arithmetic, logic and `select`, and
          on scalars also conversions, carries, comparisons with their condition codes, and
          branches. It is silent where the selector's C++ builds such a node itself, and where the
          legalizer ignores the action, as it does Promote or Expand on a scalar `add` or shift.
          """,
          example(""),
          example("setOperationAction(ISD::SMIN, MVT::i32, Legal);\n"));

  private static final Set<Opcode> PLAIN = new HashSet<>(PlainOperations.ALL);
  private static final Set<Opcode> EXPANDABLE = new HashSet<>(OtherOperations.EXPANDABLE);
  private static final Set<Opcode> WITH_CARRY = new HashSet<>(OtherOperations.WITH_CARRY);

  private static Example example(String statements) {
    return CppRules.example(
        """
        def MIN : RR<"min">;
        def : Pat<(smin GPR:$a, GPR:$b), (MIN $a, $b)>;
        """,
        statements,
        "");
  }

  /** An opcode or a condition code, with the method that sets its action. */
  private record Removed(
      String setter, String enumerator, String spelling, String type, ActionSetting setting) {}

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
    Removed removed = find(entry.source(), entry, backend);
    if (removed == null
        || backend.entriesOf(entry.def()).stream()
            .anyMatch(other -> find(other.source(), other, backend) == null)) {
      return;
    }
    String subject = removed.spelling + " on " + removed.type;
    String origin =
        switch (removed.setting.source()) {
          case LLVM_DEFAULT -> " by LLVM's default";
          case SETTINGS_FILE -> " by the settings file";
          case BLANKET, STATEMENT -> "";
        };
    Selectors selectors = backend.selectors();
    String message =
        "%s is %s%s wherever this pattern applies, so it does not reach the selector and the pattern is never selected%s."
            .formatted(subject, removed.setting.action(), origin, selectors.qualifier());
    Diagnostic finding =
        PAGE.finding(message, PatternPlaces.of(entry))
            .causedBy(removed.enumerator + " " + removed.setting.action() + origin, subject);
    GlobalFate global =
        backend.globalFateOf(
            backend.entriesOf(entry.def()).stream()
                .map(each -> new DeadEntry(each, List.of()))
                .toList());
    finding =
        global.mayUse()
            ? finding.withSeverity(Severity.INFO).saying(global.remark())
            : finding
                .saying(global.remark())
                .saying(
                    " Call %s(%s, MVT::%s, Legal), or %s."
                        .formatted(
                            removed.setter,
                            removed.enumerator,
                            removed.type,
                            Removals.advice(entry, "remove the pattern", backend)));
    Condition where = backend.conditionOf(entry).and(removed.setting.when());
    report.accept(
        backend.withEvidence(CppRules.withOrigin(finding, subject, removed.setting), entry, where));
  }

  private static @Nullable Removed find(PatternNode node, PatternEntry entry, RuleContext backend) {
    if (node.childCount() == 0) {
      return null;
    }
    Opcode opcode = CppRules.opcodeOf(node);
    Removed removed = null;
    if (opcode != null) {
      removed = operation(opcode, node, entry, backend);
      removed = removed != null ? removed : conditionCode(opcode, node, entry, backend);
    }
    for (int i = 0; removed == null && i < node.childCount(); i++) {
      removed = find(node.child(i), entry, backend);
    }
    return removed;
  }

  private static @Nullable Removed operation(
      Opcode opcode, PatternNode node, PatternEntry entry, RuleContext backend) {
    boolean plain = PLAIN.contains(opcode) && node.typeCount() == 1 && !node.type(0).isPointer();
    boolean other =
        EXPANDABLE.contains(opcode)
            || (WITH_CARRY.contains(opcode) && backend.cpp().uses().builds(opcode).isEmpty());
    String type = plain ? node.type(0).name() : other ? OtherOperations.keyOf(node) : null;
    if (type == null) {
      return null;
    }
    LlvmRelease release = backend.cpp().release();
    // A node with a carry is not replaced, but LLVM makes none unless it is Legal or Custom.
    Predicate<Action> removes =
        WITH_CARRY.contains(opcode)
            ? action -> action != Action.LEGAL && action != Action.CUSTOM
            : action ->
                Legalization.replaces(action, opcode, plain && node.type(0).isVector(), release);
    // The action of a condition code, unless it is Legal, stands in for that of its comparison.
    String compared = OtherOperations.comparedBy(node);
    if (compared != null && backend.cpp().actions().hasCustomConditionCode(compared)) {
      return null;
    }
    List<ActionSetting> settings = backend.cpp().actions().settings(opcode, type);
    String held = opcode == Isd.SIGN_EXTEND_INREG ? node.type(0).name() : type;
    ActionSetting removal = removalAmong(settings, removes, held, entry, backend);
    return removal == null || backend.cpp().uses().isBuiltBySelector(opcode)
        ? null
        : new Removed(
            "setOperationAction",
            opcode.enumerator(release),
            opcode.spelling(release),
            type,
            removal);
  }

  private static @Nullable Removed conditionCode(
      Opcode opcode, PatternNode node, PatternEntry entry, RuleContext backend) {
    String type = OtherOperations.comparedBy(node);
    for (int i = 0; type != null && i < node.childCount(); i++) {
      if (node.child(i).symbol() instanceof Atom code && code.kind() == Atom.Kind.CONDITION_CODE) {
        String name = "ISD::" + code.def().name();
        List<ActionSetting> settings = backend.cpp().actions().conditionCodeSettings(name, type);
        ActionSetting removal = removalAmong(settings, Action.EXPAND::equals, type, entry, backend);
        if (removal != null && !backend.cpp().uses().isBuiltBySelector(opcode)) {
          String spelling = code.def().name().toLowerCase(Locale.ROOT);
          return new Removed("setCondCodeAction", name, spelling, type, removal);
        }
      }
    }
    return null;
  }

  /** A setting that applies to an entry, if all that do so remove the node. */
  private static @Nullable ActionSetting removalAmong(
      List<ActionSetting> settings,
      Predicate<Action> removes,
      String type,
      PatternEntry entry,
      RuleContext backend) {
    if (settings.size() == 1 && !isRemoval(settings.get(0), removes)) {
      return null;
    }
    Condition applies = backend.conditionOf(entry).and(backend.cpp().actions().isLegal(type));
    ActionSetting first = null;
    for (ActionSetting setting : settings) {
      if (!applies.and(setting.when()).isFalse()) {
        if (!isRemoval(setting, removes)) {
          return null;
        }
        first = first == null ? setting : first;
      }
    }
    return first == null ? null : first.within(applies);
  }

  private static boolean isRemoval(ActionSetting setting, Predicate<Action> removes) {
    return setting.action() != null && removes.test(setting.action());
  }
}
