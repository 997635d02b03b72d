package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** {@code bad-mnemonic-alias}. */
public final class BadMnemonicAlias implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-mnemonic-alias",
          Group.BUILD_ERRORS,
          "A `MnemonicAlias` or a `TokenAlias` is ambiguous, or leads nowhere.",
          """
          Within one variant, a mnemonic may have only one alias without predicates, whatever its
          case. The predicates of the others must be `AssemblerPredicate`s. Neither such an alias
          nor a `TokenAlias` may map a word to itself.
          """,
          example("plus"),
          example("plusi"));

  /** The aliases of one variant for one mnemonic. */
  private static final Question<List<List<Def>>> RIVALS =
      RuleContext.question("aliases of a mnemonic", BadMnemonicAlias::group);

  private static String example(String from) {
    return """
        def : MnemonicAlias<"plus", "add">;
        def : MnemonicAlias<"%s", "addi">;
        """
        .formatted(from);
  }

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
    plan.each(RIVALS, this::check);
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("TokenAlias"), this::checkToken);
  }

  private static List<List<Def>> group(RuleContext backend) {
    Assembly.Parser parser = backend.ask(AssemblyQuestions.ASSEMBLY).parser();
    if (parser == null || !parser.prefix().isEmpty()) {
      return List.of();
    }
    Map<List<String>, List<Def>> groups = new LinkedHashMap<>();
    for (Def alias : backend.defsOf("MnemonicAlias")) {
      if (parser.dialects().stream().anyMatch(dialect -> dialect.takes(alias))) {
        List<String> key = List.of(alias.text("AsmVariantName"), from(alias));
        groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(alias);
      }
    }
    return List.copyOf(groups.values());
  }

  private static String from(Def alias) {
    return alias.text("FromMnemonic").toLowerCase(Locale.ROOT);
  }

  private void check(List<Def> aliases, RuleContext backend, FindingLog log) {
    Def plain = null;
    for (Def alias : aliases) {
      String to = alias.string("ToMnemonic");
      List<Def> predicates = alias.defs("Predicates");
      Optional<Def> unfit =
          predicates.stream()
              .filter(each -> !BadAssemblerPredicate.isForAssembler(each))
              .findFirst();
      if (unfit.isPresent()) {
        String message =
            "The assembler cannot test '%s'. Make it an AssemblerPredicate with a condition, or take it off this alias.";
        log.add(
            PAGE.finding(message.formatted(unfit.get().name()), alias.span())
                .withRelated("the predicate", unfit.get().span()),
            alias);
      } else if (!predicates.isEmpty()) {
        if (to.equals(from(alias))) {
          log.add(toItself(to, alias), alias);
        }
      } else if (plain == null) {
        plain = alias;
      } else if (!plain.string("ToMnemonic").equals(to)) {
        String message =
            "'%s' stands for '%s' already, so it cannot stand for '%s' too. Remove one alias, or give one a predicate.";
        log.add(
            PAGE.finding(
                    message.formatted(from(alias), plain.string("ToMnemonic"), to), alias.span())
                .withRelated("the other alias", plain.span()),
            alias);
      }
    }
  }

  private void checkToken(Def alias, RuleContext backend, FindingLog log) {
    String to = alias.string("ToToken");
    if (alias.string("FromToken").equals(to) && AssemblyQuestions.parser(backend).isPresent()) {
      log.add(toItself(to, alias), alias);
    }
  }

  private static Diagnostic toItself(String word, Def alias) {
    return PAGE.finding(
        "This alias maps '" + word + "' to itself. Correct one side, or remove it.", alias.span());
  }
}
