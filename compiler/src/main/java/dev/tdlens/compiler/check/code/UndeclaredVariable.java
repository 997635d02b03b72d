package dev.tdlens.compiler.check.code;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import dev.tdlens.grammar.cpp.CodeText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code undeclared-variable}. */
public final class UndeclaredVariable implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "undeclared-variable",
          Group.AGAINST_THE_CPP,
          Severity.WARNING,
          true,
          "C++ in a def uses a variable that belongs to another kind of def.",
          """
          Each kind of def gives its C++ its own variables. `llvm-tblgen` accepts any text, so a
          variable of another kind shows only when LLVM is compiled, in a generated file.

          | Kind | Variables |
          |---|---|
          | `ImmLeaf` | `Imm`, an `int64_t`. It is an `APInt` in an `IntImmLeaf` and an `APFloat` in an `FPImmLeaf` |
          | `PatLeaf`, `PatFrag` | `N`, and `Operands` if `PredicateCodeUsesOperands` is set |
          | All of these | `Op` from LLVM 21 on, and `Node` before |
          | `SDNodeXForm` | `N` and `V` |
          | `Predicate` | none |

          The rule looks only for these names, where neither the code nor the selector declares them.
          The finding is `info` until a pattern uses the def.
          """,
          example("PatLeaf<(i32 imm),"),
          example("ImmLeaf<i32,"));

  private static final Pattern VARIABLE =
      Pattern.compile("(?<![\\w.:]|->)(Imm|N|Node|Op|Operands|V)\\b(?!\\s*::)");

  /** What stands before a name that is being declared: a type, or a list of other names. */
  private static final Pattern DECLARES =
      Pattern.compile(
          "(?s).*(?:\\b(?!return\\b|else\\b|case\\b)[A-Za-z_]\\w*\\s+|\\b(?:auto|const|[A-Z]\\w+)\\s*[*&]+\\s*|\\w\\s*[*&]*>\\s*[*&]*\\s*(?<!->)|auto\\s*&*\\s*\\[[\\w\\s,]*|[;{]\\s*\\w+\\s+\\w+\\s*(?:,\\s*\\w+\\s*)*,\\s*)");

  private static final Pattern METHOD_OF_IMM =
      Pattern.compile("(?<![\\w.]|->)Imm\\s*(?:\\.|->)\\s*\\w+");

  private static Example example(String head) {
    return Example.of(
        """
        def uimm2 : %s [{ return isUInt<2>(Imm); }]>;
        def : Pat<(add GPR:$a, uimm2:$k), (INC $a, imm:$k)>;
        """
            .formatted(head));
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
    CodeText code = snippet.code();
    List<String> given = variablesOf(snippet, backend.cpp().release());
    Map<String, List<MatchResult>> byName =
        code.matches(VARIABLE, code.whole()).stream()
            .collect(Collectors.groupingBy(MatchResult::group, TreeMap::new, Collectors.toList()));
    byName.keySet().removeAll(given);
    for (List<MatchResult> uses : byName.values()) {
      String name = uses.get(0).group();
      if (uses.stream().noneMatch(use -> isDeclaration(use, code))
          && backend
                  .cpp()
                  .folder()
                  .variable(name, backend.cpp().folder().classes()::isSurelySelector)
              == null) {
        String message =
            "%s uses '%s', which %s does not have. %s"
                .formatted(
                    snippet.subject(), name, snippet.kind().description, advice(name, given));
        snippet.report(PAGE, message, backend, report);
        return;
      }
    }
    if (snippet.kind() == Snippet.Kind.IMMEDIATE
        && Stream.of("IsAPInt", "IsAPFloat")
            .noneMatch(flag -> snippet.def().find(flag) == BitValue.ONE)
        && !code.matches(METHOD_OF_IMM, code.whole()).isEmpty()
        && code.matches(VARIABLE, code.whole()).stream()
            .noneMatch(use -> use.group().equals("Imm") && isDeclaration(use, code))) {
      snippet.report(
          PAGE,
          snippet.subject()
              + " calls a method of 'Imm', which is an int64_t in an ImmLeaf. Use IntImmLeaf for an APInt.",
          backend,
          report);
    }
  }

  private static boolean isDeclaration(MatchResult use, CodeText code) {
    String after = code.text().substring(code.skipSpace(use.end()));
    return (after.startsWith("=") && !after.startsWith("=="))
        || DECLARES
            .matcher(";" + code.text().substring(Math.max(0, use.start() - 80), use.start()))
            .matches();
  }

  private static List<String> variablesOf(Snippet snippet, LlvmRelease release) {
    String node = release.has(MatcherTrait.PREDICATES_TAKE_VALUES) ? "Op" : "Node";
    return switch (snippet.kind()) {
      case IMMEDIATE -> List.of("Imm", node);
      case NODE ->
          snippet.def().find("PredicateCodeUsesOperands") == BitValue.ONE
              ? List.of("N", node, "Operands")
              : List.of("N", node);
      case TRANSFORM -> List.of("N", "V");
      case CONDITION -> List.of();
    };
  }

  private static String advice(String name, List<String> given) {
    if (given.isEmpty()) {
      return "It can test only the subtarget and the function.";
    } else if (name.equals("Operands") && given.contains("N") && !given.contains("V")) {
      return "Set PredicateCodeUsesOperands.";
    }
    return name.equals("Imm") ? "Use N->getSExtValue()." : "Use '" + given.get(0) + "'.";
  }
}
