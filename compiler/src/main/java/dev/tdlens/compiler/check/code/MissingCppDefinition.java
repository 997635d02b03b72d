package dev.tdlens.compiler.check.code;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.cpp.usage.BackendNames;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.cpp.CppSignature;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code missing-cpp-definition}. */
public final class MissingCppDefinition implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "missing-cpp-definition",
          Group.AGAINST_THE_CPP,
          Severity.WARNING,
          true,
          "The description names something that the backend's C++ lacks.",
          """
          `llvm-tblgen` copies names into the code that it generates, and checks none of them. A
          misspelt one shows only when LLVM is compiled. The rule looks in the C++ beside the root for:

          - each method that a predicate or a transform calls on `Subtarget`;
          - the function of each `ComplexPattern`. It must take the node and one reference for each
            operand, after the root and the parent if the pattern wants them;
          - the opcode of each `SDNode`, unless the backend includes the generated enumeration.

          It is silent unless the class or the enumeration is in those files, and where a macro may
          make the name. The finding is `info` until a pattern uses the def, and for a function if
          only the selector's methods are there and not its class.
          """,
          example("hasMull"),
          example("hasMul"));

  private static final Pattern SUBTARGET_CALL =
      Pattern.compile("(?<![\\w.]|->)Subtarget\\s*(?:->|\\.)\\s*(\\w+)\\s*\\(");
  private static final Pattern FUNCTION =
      Pattern.compile("\\s*(\\w+)\\s*(<.*>)?\\s*", Pattern.DOTALL);

  private static Example example(String getter) {
    return new Example(
        """
        def Multiplies : Predicate<"Subtarget->%s()">;
        def : Pat<(mul GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[Multiplies]>;
        """
            .formatted(getter),
        """
        class DemoSubtarget : public DemoGenSubtargetInfo {
          bool HasMul = false;

        public:
          bool hasMul() const { return HasMul; }
          bool hasDSP() const;
          bool hasFPU() const;
        };
        """);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    Snippet.each(plan, this::checkGetters);
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("ComplexPattern"), this::checkFunction);
    plan.each(BackendQuestions.NODES, this::checkOpcode);
  }

  private void checkGetters(Snippet snippet, RuleContext backend, FindingLog report) {
    for (MatchResult call : snippet.code().matches(SUBTARGET_CALL, snippet.code().whole())) {
      String method = call.group(1);
      if (backend.cpp().names().subtargetLacks(method)) {
        String message =
            "%s calls %s(), which the subtarget does not have.%s"
                .formatted(
                    snippet.subject(),
                    method,
                    Spelling.hint(method, backend.cpp().names().subtargetMethods()));
        snippet.report(PAGE, message, backend, report);
        return;
      }
    }
  }

  private void checkFunction(Def def, RuleContext backend, FindingLog report) {
    if (!(backend.symbol(def) instanceof ComplexPattern complex)) {
      return;
    }
    Matcher function = FUNCTION.matcher(complex.function());
    if (!function.matches()) {
      return;
    }
    String name = function.group(1);
    BackendNames names = backend.cpp().names();
    List<CppSignature> declared = backend.cpp().folder().signatures(name);
    boolean likely = backend.cpp().uses().isSelectorRead() && names.isNowhere(name);
    if (names.selectorLacks(name) || likely) {
      String message =
          "'%s' names the function %s, which the selector does not have.%s"
              .formatted(def.label(), name, Spelling.hint(name, names.selectorMethods()));
      Severity severity = names.selectorLacks(name) ? Severity.WARNING : Severity.INFO;
      add(PAGE.finding(message, def.span()).withSeverity(severity), def, backend, report);
      return;
    }
    int inputs =
        1
            + (wants(complex, NodeProperty.WANT_ROOT, "WantsRoot") ? 1 : 0)
            + (wants(complex, NodeProperty.WANT_PARENT, "WantsParent") ? 1 : 0);
    int outputs = complex.operandCount() + (complex.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
    if (!declared.isEmpty()
        && names.areAllOverloadsRead(name)
        && declared.stream().noneMatch(signature -> signature.takes(inputs + outputs))) {
      CppSignature first = declared.get(0);
      String message =
          "'%s' calls %s with %d arguments, %d of them for its operands, but the function takes %d. Make NumOperands and the function agree."
              .formatted(
                  def.label(), name, inputs + outputs, outputs, first.parameterList().size());
      add(
          PAGE.finding(message, def.span())
              .withRelated("the function is declared here", first.span()),
          def,
          backend,
          report);
    }
  }

  private static boolean wants(ComplexPattern complex, NodeProperty property, String field) {
    return complex.has(property) || complex.def().find(field) == BitValue.ONE;
  }

  private void checkOpcode(SdNode node, RuleContext backend, FindingLog report) {
    BackendNames names = backend.cpp().names();
    if (!node.opcode().isGeneric() && names.lacksOpcode(node.enumerator())) {
      String message =
          "'%s' has the opcode %s, which the backend's C++ does not declare.%s"
              .formatted(
                  node.name(),
                  node.enumerator(),
                  Spelling.hint(node.enumerator(), names.opcodes()));
      add(PAGE.finding(message, node.def().span()), node.def(), backend, report);
    }
  }

  private static void add(Diagnostic finding, Def def, RuleContext backend, FindingLog report) {
    report.add(Snippet.weighed(finding, def, backend), def);
  }
}
