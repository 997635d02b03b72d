package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.action.ActionSetting;
import dev.tdlens.compiler.cpp.subtarget.SubtargetChoice;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rules that read C++ share. */
public final class CppRules {
  private CppRules() {}

  /** The node's opcode; null if it is no operator. */
  public static @Nullable Opcode opcodeOf(PatternNode node) {
    return node.symbol() instanceof SdNode operator ? operator.opcode() : null;
  }

  /** The fewest features with which a condition holds. */
  static List<String> featuresOf(Condition where, CppFacts cpp) {
    return cpp.conditions().sample(where).map(SubtargetChoice::features).orElse(List.of());
  }

  /** Points at the statement that made a setting, if one did. */
  static Diagnostic withOrigin(Diagnostic finding, String subject, ActionSetting setting) {
    Span place = setting.place();
    return place == null
        ? finding
        : finding.withRelated(subject + " is made " + setting.action() + " here", place);
  }

  /** An example whose lowering has these statements in its constructor, and then other code. */
  public static Example example(String tablegen, String statements, String after) {
    return new Example(
        tablegen,
        "DemoTargetLowering::DemoTargetLowering(const TargetMachine &TM) : TargetLowering(TM) {\n"
            + "  addRegisterClass(MVT::i32, &Demo::GPRRegClass);\n"
            + statements.indent(2)
            + "}\n"
            + after);
  }
}
