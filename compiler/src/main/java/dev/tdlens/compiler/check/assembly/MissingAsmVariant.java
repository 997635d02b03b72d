package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.record.Def;
import java.util.List;

/** {@code missing-asm-variant}. */
public final class MissingAsmVariant implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "missing-asm-variant",
          Group.BUILD_ERRORS,
          "The build asks for a printer or a parser that the target does not list.",
          """
          `-gen-asm-writer -asmwriternum=1` generates the second entry of the target's
          `AssemblyWriters`, and `-asmparsernum` chooses among its `AssemblyParsers` in the same
          way. Both count from 0. Add the entry, or correct the option in `CMakeLists.txt`.
          """,
          "",
          "");

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.ASM_WRITER, BackEnd.ASM_MATCHER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::check);
  }

  private void check(RuleContext backend, FindingLog log) {
    Def target = backend.defsOf("Target").get(0);
    for (Build.Run run : backend.ask(AssemblyQuestions.ASSEMBLY).missing()) {
      boolean writer = run.backEnd() == BackEnd.ASM_WRITER;
      String list = writer ? "AssemblyWriters" : "AssemblyParsers";
      String message =
          "-gen-%s needs entry %s of the target's %s, counted from 0, and there is none. Add it."
              .formatted(
                  run.backEnd().flag(),
                  run.valueOf(writer ? "-asmwriternum" : "-asmparsernum").orElse("0"),
                  list);
      log.add(
          PAGE.finding(message, RecordPlaces.ownPlaceOf(target, list))
              .stopping(List.of(run.backEnd())));
    }
  }
}
