package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.subtarget.SubtargetChoice;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.record.Def;

/**
 * A recorded block as the input of a run in which a pattern wins, as it does in a replay.
 *
 * @param origin the test and the function
 */
public record RecordedExample(Def pattern, String origin, Request request) {
  public static RecordedExample of(Def pattern, Impact.Uses uses, Runner runner, CppFacts cpp) {
    Recording.Routine routine = uses.routine();
    SubtargetChoice subtarget =
        new SubtargetFacts(uses.setting(), routine.facts(), runner.target(), cpp).likelyChoice();
    String dump =
        "Optimized legalized selection DAG: %s '%s:'\n%s\n"
            .formatted(
                uses.block().label(), routine.name(), String.join("\n", uses.block().nodes()));
    Request request =
        new Request(Request.Syntax.DUMP, dump, subtarget.features(), subtarget.assumed());
    return new RecordedExample(
        pattern, routine.test() + ": " + routine.name(), runner.favouring(pattern, request));
  }
}
