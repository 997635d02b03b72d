package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.Backend;
import dev.tdlens.compiler.check.EntryRule;
import dev.tdlens.compiler.check.RulePage;
import dev.tdlens.compiler.check.RulePage.Example;
import dev.tdlens.compiler.check.RulePage.Group;
import dev.tdlens.compiler.check.rule.Places;
import dev.tdlens.compiler.dag.Opcodes;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.lowering.Action;
import dev.tdlens.compiler.lowering.action.OperationActions;
import dev.tdlens.compiler.lowering.action.Setting;
import dev.tdlens.compiler.lowering.logic.Condition;
import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternNode;
import dev.tdlens.compiler.target.type.ValueType;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code pattern-for-expanded-op}. */
final class PatternForExpandedOp implements EntryRule {
  private static final RulePage PAGE =
      new RulePage(
          "pattern-for-expanded-op",
          Group.AGAINST_THE_CPP,
          Severity.WARNING,
          true,
          "The pattern needs an operation that legalization removes.",
          """
          An operation whose action is Expand, LibCall or Promote never reaches the selector, so
          its instruction goes unused. Many operations, such as `smin`, `abs` and `bitreverse`, are
          Expand until the backend says otherwise. Set the operation Legal, or remove the pattern.

          The rule needs the action to be proven in every subtarget that has the pattern and the
          type, for every alternative of the pattern. It covers arithmetic, logic and `select`, and
          is silent where the selector's C++ builds such a node itself.
          """,
          example(""),
          example("setOperationAction(ISD::SMIN, MVT::i32, Legal);\n"));

  private static final Set<String> REMOVABLE = new HashSet<>(PlainOperations.ALL);

  private static Example example(String statements) {
    return CppRules.example(
        """
        def MIN : RR<"min">;
        def : Pat<(smin GPR:$a, GPR:$b), (MIN $a, $b)>;
        """,
        statements,
        "");
  }

  private record Removed(String opcode, String type, Setting setting) {}

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void check(PatternEntry entry, Backend backend, Consumer<Diagnostic> report) {
    Removed removed = find(entry.source(), entry, backend);
    if (removed == null
        || backend.patterns().entriesOf(entry.def()).stream()
            .anyMatch(other -> find(other.source(), other, backend) == null)) {
      return;
    }
    String subject = Opcodes.spelling(removed.opcode) + " on " + removed.type;
    String origin =
        switch (removed.setting.source()) {
          case LLVM_DEFAULT -> " by LLVM's default";
          case SETTINGS_FILE -> " by the settings file";
          case BLANKET, STATEMENT -> "";
        };
    String message =
        ("%s is %s%s wherever this pattern applies, so legalization removes it and the pattern"
                + " never fires. Call setOperationAction(%s, MVT::%s, Legal), or remove the pattern.")
            .formatted(subject, removed.setting.action(), origin, removed.opcode, removed.type);
    Diagnostic finding = PAGE.finding(message, Places.of(entry));
    Condition where = backend.conditionOf(entry).and(removed.setting.when());
    report.accept(
        backend.withEvidence(CppRules.withOrigin(finding, subject, removed.setting), entry, where));
  }

  private static @Nullable Removed find(PatternNode node, PatternEntry entry, Backend backend) {
    String opcode = CppRules.opcodeOf(node);
    Removed removed =
        REMOVABLE.contains(opcode) && node.typeCount() == 1 && !node.type(0).isPointer()
            ? removal(opcode, node.type(0), entry, backend)
            : null;
    for (int i = 0; removed == null && i < node.childCount(); i++) {
      removed = find(node.child(i), entry, backend);
    }
    return removed;
  }

  private static @Nullable Removed removal(
      String opcode, ValueType result, PatternEntry entry, Backend backend) {
    OperationActions actions = backend.lowering().actions();
    String type = result.name();
    Condition survives =
        PlainOperations.hasExpansion(opcode, result)
            ? actions.mayReachSelection(opcode, type)
            : actions.is(opcode, type, Action.PROMOTE).not();
    if (survives.isTrue()) {
      return null;
    }
    Condition applies = backend.conditionOf(entry).and(actions.isLegal(type));
    if (!applies.and(survives).isFalse() || backend.lowering().uses().isBuiltBySelector(opcode)) {
      return null;
    }
    for (Setting setting : actions.settings(opcode, type)) {
      if (!applies.and(setting.when()).isFalse()) {
        return new Removed(opcode, type, setting.within(applies));
      }
    }
    return null;
  }
}
