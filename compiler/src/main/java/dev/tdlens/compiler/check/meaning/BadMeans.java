package dev.tdlens.compiler.check.meaning;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.meaning.node.MeansComments;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Map;

/** {@code bad-means}. */
public final class BadMeans implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "bad-means",
          RulePage.Group.HOUSEKEEPING,
          Severity.WARNING,
          true,
          "A `means` comment gives no meaning.",
          """
          A `// tdlens: means(EXPR)` comment says what the instruction or node below it computes. If
          its expression cannot be read, the patterns that need it go unchecked. Write it in pattern
          syntax, with LLVM's own nodes, settled types and the names of the instruction's inputs.
          """,
          example("x"),
          example("a"));

  private static final Question<List<Map.Entry<Span, String>>> FAULTS =
      Question.of(
          "faulty means comments",
          answers -> List.copyOf(answers.ask(MeansComments.ALL).faults().entrySet()));

  private static RulePage.Example example(String name) {
    return RulePage.Example.of(
        """
        // tdlens: means(sub 0, i32:$%s)
        def NEGATE : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a">;
        """
            .formatted(name));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(
        FAULTS,
        (fault, backend, log) ->
            log.add(
                PAGE.finding(
                    "This comment gives no meaning: " + fault.getValue(), fault.getKey())));
  }
}
