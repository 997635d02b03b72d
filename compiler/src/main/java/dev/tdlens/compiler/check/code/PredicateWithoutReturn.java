package dev.tdlens.compiler.check.code;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.cpp.ControlFlow;
import dev.tdlens.grammar.cpp.CppReader;

/** {@code predicate-without-return}. */
public final class PredicateWithoutReturn implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "predicate-without-return",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "The C++ of a predicate or a transform can end without returning a value.",
          """
          TableGen pastes each body into one `case` of a large `switch`. A body that does not return
          falls into the next case, and so answers with another predicate's result. That compiles,
          at best with a warning. Return a value on every path.

          The condition of a `Predicate` is the reverse: it is an expression, and does not compile
          with a `return` or a semicolon.

          A `switch` without a `default` is taken to cover all values, and a macro to return. The
          finding is `info` until a pattern uses the def.
          """,
          example(""),
          example("return "));

  private static Example example(String keyword) {
    return Example.of(
        """
        def uimm2 : ImmLeaf<i32, [{ %sisUInt<2>(Imm); }]>;
        def : Pat<(add GPR:$a, uimm2:$k), (INC $a, imm:$k)>;
        """
            .formatted(keyword));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    Snippet.each(plan, this::check);
  }

  private void check(Snippet snippet, RuleContext backend, FindingLog report) {
    String code = snippet.code().text().strip();
    if (snippet.kind() == Snippet.Kind.CONDITION) {
      if (code.endsWith(";")
          || snippet.code().mentions("return", snippet.code().whole()).stream()
              .anyMatch(word -> word.start() == snippet.code().skipSpace(0))) {
        snippet.report(
            PAGE,
            snippet.subject()
                + " is a statement, but TableGen pastes it where an expression is needed. Remove the 'return' and the semicolon.",
            backend,
            report);
      }
      return;
    }
    boolean returns = !snippet.code().mentions("return", snippet.code().whole()).isEmpty();
    // Most bodies are one return statement, and need no parser.
    if (returns && code.startsWith("return")) {
      return;
    }
    if (ControlFlow.mayRunOff(CppReader.body(snippet.text(), 0, snippet.text().length()))) {
      String message =
          "%s %s, so the selector falls into the code of the next %s. Return a value on every path."
              .formatted(
                  snippet.subject(),
                  returns ? "can end without a return" : "has no return",
                  snippet.kind() == Snippet.Kind.TRANSFORM ? "transform" : "predicate");
      snippet.report(PAGE, message, backend, report);
    }
  }
}
