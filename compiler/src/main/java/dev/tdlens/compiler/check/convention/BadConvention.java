package dev.tdlens.compiler.check.convention;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.convention.ConventionRule;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code bad-convention}. */
public final class BadConvention implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-convention",
          Group.BUILD_ERRORS,
          "An action of a calling convention is malformed.",
          """
          `CCAssignToRegWithShadow` pairs its two lists by position, so they are equally long. Each name in
          a `CCAssignToRegTuple` is that of a register or a tuple. `CCPromoteToUpperBitsInType` takes an
          integer type. A new kind of action derives from one that LLVM knows, such as `CCIf` or `CCCustom`.
          """,
          "def CC_Demo : CallingConv<[CCAssignToRegWithShadow<[R0, R1], [F0]>]>;\n",
          "def CC_Demo : CallingConv<[CCAssignToRegWithShadow<[R0, R1], [F0, F1]>]>;\n");

  private static final List<String> ACTIONS =
      List.of(
          """
          CCDelegateTo CCAssignToReg CCAssignToRegTuple CCAssignToRegAndStack CCAssignToRegWithShadow
          CCAssignToStack CCAssignToStackWithShadow CCPromoteToType CCPromoteToUpperBitsInType
          CCBitConvertToType CCTruncToType CCPassIndirect CCPassByVal CCCustom
          """
              .split("\\s+"));

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.CALLING_CONV);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(
        BackendQuestions.DEFS_OF_CLASS.about("CallingConv"),
        (convention, backend, log) ->
            ConventionRule.allOf(convention).forEach(rule -> check(rule.action(), backend, log)));
  }

  private static void check(Def action, RuleContext backend, FindingLog log) {
    String problem = problemOf(action, backend);
    if (problem != null) {
      log.add(PAGE.finding(problem, action.span()), action);
    }
  }

  private static @Nullable String problemOf(Def action, RuleContext backend) {
    if (action.isA("CCAssignToRegWithShadow")) {
      int registers = action.list("RegList").size();
      int shadows = action.list("ShadowRegList").size();
      return shadows == registers || (shadows == 0 && registers != 1)
          ? null
          : "This action has %s but %s. Each register needs the one shadow at its position."
              .formatted(Phrases.count(registers, "register"), Phrases.count(shadows, "shadow"));
    } else if (action.isA("CCAssignToRegTuple")) {
      Set<String> known = backend.registers().names();
      List<String> unknown =
          action.strings("RegList").stream().filter(name -> !known.contains(name)).toList();
      return unknown.isEmpty()
          ? null
          : "No register or tuple is called %s. A tuple's name joins those of its parts with '_'.%s"
              .formatted(Phrases.quoted(unknown), Spelling.hint(unknown.get(0), known));
    } else if (action.isA("CCPromoteToUpperBitsInType")) {
      ValueType type = backend.types().setOf(action.def("DestTy")).single();
      return type != null && type.isFloatingPoint()
          ? "Only an integer has upper bits to promote to. Use an integer type, or CCPromoteToType."
          : null;
    }
    return ACTIONS.stream().anyMatch(action::isA)
        ? null
        : "llvm-tblgen does not know the action '%s'. Derive it from CCIf, CCCustom or another of LLVM's."
            .formatted(action.label());
  }
}
