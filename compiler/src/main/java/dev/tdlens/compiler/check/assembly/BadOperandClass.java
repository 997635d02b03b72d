package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.UnsetValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code bad-operand-class}. */
public final class BadOperandClass implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-operand-class",
          Group.BUILD_ERRORS,
          "An `AsmOperandClass` has no name, or the name of another.",
          """
          `-gen-asm-matcher` makes the enumerator `MCK_Name` and the calls `isName` and
          `addNameOperands` from each class's `Name`, whether or not an operand uses the class. It
          stops if the name is unset, or if `SuperClasses` holds a `?`.

          It accepts two classes of one name, but the C++ that it writes then declares the
          enumerator twice and does not compile. That is a warning.
          """,
          "def Offset : AsmOperandClass;\n",
          "def Offset : AsmOperandClass { let Name = \"Offset\"; }\n");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.ASM_MATCHER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog log) {
    if (AssemblyQuestions.parser(backend).isEmpty()) {
      return;
    }
    Map<String, Def> byName = new HashMap<>();
    for (Def kind : backend.defsOf("AsmOperandClass")) {
      String name = kind.text("Name");
      Def other = name.isEmpty() ? null : byName.putIfAbsent(name, kind);
      if (kind.find("Name") == UnsetValue.UNSET) {
        String message =
            "This operand class has no Name, from which the assembler's methods are named. Set one.";
        log.add(PAGE.finding(message, kind.span()), kind);
      } else if (kind.find("SuperClasses") instanceof ListValue parents
          && parents.elements().contains(UnsetValue.UNSET)) {
        String message = "The SuperClasses of this operand class hold a '?'. Remove it.";
        log.add(PAGE.finding(message, kind.span()), kind);
      } else if (other != null) {
        String message =
            "Another operand class has the Name \"%s\" too, so the generated assembler declares MCK_%1$s twice and does not compile. Rename one, or use the other.";
        Severity severity =
            backend.build().runs(BackEnd.ASM_MATCHER) ? Severity.WARNING : Severity.INFO;
        log.add(
            Diagnostic.of(PAGE.code(), severity, message.formatted(name), kind.span())
                .withRelated("the other class", other.span()),
            kind);
      }
    }
  }
}
