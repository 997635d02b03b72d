package dev.tdlens.compiler.check.global;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.global.EntryImport;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.global.Skip;
import dev.tdlens.compiler.isel.global.SkipReason;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.Fragment;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** {@code pattern-not-imported}. */
public final class PatternNotImported implements Rule {
  /** The rule imports every pattern, and so needs the root of GlobalISel. */
  public static final String CODE = "pattern-not-imported";

  private static final RulePage PAGE =
      new RulePage(
          CODE,
          Group.NEVER_MATCHES,
          Severity.INFO,
          false,
          "GlobalISel skips a pattern.",
          """
          `-gen-global-isel` leaves out, without a word, each pattern that it cannot import. Unless
          the instruction selector's C++ handles the operation, the function then falls back to
          SelectionDAG, or fails to compile.

          The finding stands at the operand that causes the skip, and names the repair. Where that
          is a declaration, a quick fix writes its skeleton at the end of GlobalISel's root. The C++
          that goes with it is yours to write.

          The rule is off by default, because most backends leave many patterns to SelectionDAG on
          purpose. It says nothing of a pattern with `GISelShouldIgnore`, or in a backend without
          GlobalISel. `tdlens imports` lists the same patterns by reason.
          """,
          example(""),
          example(
              "def : GICustomOperandRenderer<\"renderNegated\">, GISDNodeXFormEquiv<Negated>;"));

  private static final Question<List<String>> ROOTS_IF_WANTED =
      RuleContext.question(
          "roots to import",
          backend ->
              backend.selectors().globalISel() ? backend.ask(BackendQuestions.ROOTS) : List.of());

  private static Example example(String declaration) {
    return Example.of(
        """
        def GPRBank : RegisterBank<"GPRB", [GPR]>;
        def Negated : SDNodeXForm<imm, [{ return negate(N); }]>;
        def : Pat<(sub GPR:$a, uimm4:$k), (ADDI $a, (Negated $k))>;
        %s
        """
            .formatted(declaration));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(ROOTS_IF_WANTED, this::check);
  }

  private void check(String root, RuleContext backend, FindingLog report) {
    Set<List<Object>> told = new HashSet<>();
    for (EntryImport form : backend.ask(GlobalQuestions.SKIPPED.about(root))) {
      Def def = form.entry().def();
      for (Skip skip : form.skips()) {
        if (skip.reason() != SkipReason.IGNORED && told.add(List.of(def, skip.cause()))) {
          report.add(describe(skip, form, backend), def);
        }
      }
    }
  }

  private static Diagnostic describe(Skip skip, EntryImport form, RuleContext backend) {
    Def def = form.entry().def();
    Span place = PatternPlaces.of(def, skip.node().span());
    String message =
        "GlobalISel skips %s%s: %s. %s"
            .formatted(
                def.hasOwnName() ? "the pattern of '" + def.name() + "'" : "this pattern",
                via(skip),
                skip.cause(),
                skip.repair());
    Diagnostic finding =
        PAGE.finding(message, place).causedBy(List.of(place, skip.cause()), skip.subject());
    if (skip.lacking() == null) {
      return finding;
    }
    finding =
        finding.withRelated("'" + skip.subject() + "' is defined here", skip.lacking().span());
    if (form.match() == null) {
      String other = form.skips().get(form.skips().size() - 1).cause();
      return finding.saying(" That alone will not do, since " + other + ".");
    }
    return Skeletons.of(skip, backend).map(finding::withFix).orElse(finding);
  }

  /** Names the fragment that brought a node in, since the author never wrote the node. */
  private static String via(Skip skip) {
    Fragment fragment = skip.node().fragment();
    return fragment == null || fragment.def() == skip.lacking() || skip.lacking() == null
        ? ""
        : " where '" + fragment.def().label() + "' uses '" + skip.subject() + "'";
  }
}
