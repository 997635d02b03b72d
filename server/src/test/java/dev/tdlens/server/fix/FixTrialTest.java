package dev.tdlens.server.fix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.server.cli.Session;
import dev.tdlens.server.workspace.Findings;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import dev.tdlens.server.workspace.baseline.Baseline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which fixes and which advice reach the user. */
class FixTrialTest {
  private static final String ROTATE = "def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>;\n";
  private static final String SWAPPED = "def : Pat<(rotl GPR:$a, GPR:$b), (ADD $b, $a)>;\n";
  private static final String BY_CONSTANT =
      "def : Pat<(rotl GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;\n";
  private static final String LIFT = "let AddedComplexity = 10 in\n";

  private Session session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
    // The patterns here are made to compete, and not to make sense.
    session.write(
        "tdlens.json",
        "{\"rules\": {\"wrong-result\": \"off\", \"pattern-combined-away\": \"off\"}}");
  }

  private List<JsonObject> lint(String patterns) throws IOException {
    return session.withBackend(patterns).lint("Demo.td", "--format", "json").findings();
  }

  private JsonObject only(String patterns) throws IOException {
    List<JsonObject> found = lint(patterns);
    assertThat(found).hasSize(1);
    return found.get(0);
  }

  private static List<String> titles(JsonObject finding) {
    return ListedFix.of(finding).stream().map(ListedFix::title).toList();
  }

  private static String message(JsonObject finding) {
    return finding.get("message").getAsString();
  }

  /** The one finding about some patterns has no fix, says why, and is left by {@code --fix}. */
  private void assertKept(String patterns, String reason) throws IOException {
    JsonObject finding = only(patterns);
    assertThat(titles(finding)).isEmpty();
    assertThat(message(finding)).contains(reason).doesNotContain("Remove the duplicate.");
    session.lint("Demo.td", "--fix");
    assertThat(session.read("Test.td")).isEqualTo(patterns);
  }

  @Test
  void aDuplicateThatAnotherRootNeedsIsKept() throws IOException {
    session.write("Other.td", Rules.examplePrelude() + "include \"Shared.td\"\n");
    session.write("Shared.td", ROTATE);
    assertKept(ROTATE + "include \"Shared.td\"\n", "text that Other.td may need");
    assertThat(session.read("Shared.td")).isEqualTo(ROTATE);
  }

  @Test
  void aRootThatIsFarAwayCountsIfItIsChecked() throws IOException {
    String shared = "include \"Shared.td\"\n";
    session.write("a/A.td", Rules.examplePrelude() + ROTATE + shared);
    session.write("b/B.td", Rules.examplePrelude() + shared);
    session.write("common/Shared.td", ROTATE);
    assertThat(session.lint("a", "b", "-I", "common", "--fix").out()).contains("B.td may need");
    assertThat(session.read("common/Shared.td")).isEqualTo(ROTATE);
  }

  @Test
  void aDuplicateInEveryRootIsRemovedOnce() throws IOException {
    session.withBackend(ROTATE + ROTATE + SWAPPED);
    session.write("Other.td", Rules.examplePrelude() + "include \"Test.td\"\n");
    assertThat(session.lint("--fix", "--format", "json").findings("line", "code"))
        .containsExactly("2 shadowed-pattern");
    assertThat(session.read("Test.td")).isEqualTo(ROTATE + SWAPPED);
  }

  @Test
  void aDuplicateThatOtherMacrosNeedIsKept() throws IOException {
    assertKept("#ifndef V2\n" + ROTATE + "#endif\n" + ROTATE, "Demo.td with -DV2");
    assertKept(
        "#ifdef A\n#ifndef B\n" + ROTATE + "#endif\n#else\n" + ROTATE + "#endif\n" + ROTATE,
        "with -DA with -DB");
    assertKept(
        ROTATE
            + "def : Pat<(rotl GPR:$a, GPR:$b),\n#ifdef V2\n(ADD $b, $a)>;\n#else\n(ADD $a, $b)>;\n#endif\n",
        "with -DV2");
  }

  @Test
  void macrosAndGuardsThatDoNotMatterLeaveTheFixAlone() throws IOException {
    String guarded = "#ifndef TEST_TD\n#define TEST_TD\n#ifdef V2\ndef extra;\n#endif\n%s#endif\n";
    session.withBackend(guarded.formatted(ROTATE + "let Predicates = []<Predicate> in\n" + ROTATE));
    assertThat(session.lint("--fix").out()).isEmpty();
    assertThat(session.read("Test.td")).isEqualTo(guarded.formatted(ROTATE));
  }

  @Test
  void tooManyMacrosAreAdmitted() throws IOException {
    assertKept(numbered(5, "#ifdef M%d\n#endif\n") + ROTATE + ROTATE, "more than 16");
  }

  @Test
  void aDuplicateThatDecidesFlagsIsKept() throws IOException {
    // The twin is defined last, so without the duplicate the flags come from the ctpop.
    assertKept(
        """
        def GET : Inst<(outs GPR:$d), (ins GPR:$p), "get $d, $p">;
        def : Pat<(i32 (load GPR:$p)), (GET $p)>;
        def : Pat<(ctpop GPR:$p), (GET $p)>;
        let AddedComplexity = 1 in
        def : Pat<(i32 (load GPR:$p)), (GET $p)>;
        """,
        "is not offered: it would");
  }

  @Test
  void aDuplicateOfAPatternThatGlobalISelIgnoresIsKept() throws IOException {
    assertKept(ROTATE.replace(">;", "> { bit GISelShouldIgnore = 1; }") + ROTATE, "GlobalISel");
  }

  @Test
  void anInstructionsOwnPatternIsNotGivenUpBeforeItsFlagsAreStated() throws IOException {
    String load =
        "def %s : Inst<(outs GPR:$d), (ins GPR:$p), \"%<s $d, $p\", [(set GPR:$d, (load GPR:$p))]>;\n";
    JsonObject finding = only(load.formatted("GET") + load.formatted("FETCH"));
    assertThat(message(finding))
        .contains("empty its Pattern once 'FETCH' sets mayLoad = 1 and hasSideEffects = 0");
    assertThat(titles(finding)).isEmpty();
  }

  @Test
  void aCopyInALoopGetsNoAdviceThatTouchesTheOthers() throws IOException {
    JsonObject finding =
        only(SWAPPED + "foreach op = [rotl, rotr] in\n" + ROTATE.replace("rotl", "op"));
    assertThat(message(finding))
        .contains("leave this case out of the loop")
        .doesNotContain("remove it", "AddedComplexity =");
    assertThat(titles(finding)).isEmpty();
  }

  @Test
  void aHigherComplexityIsAdvisedOnlyIfTheWinnerSurvives() throws IOException {
    JsonObject tie = only(ROTATE + SWAPPED);
    assertThat(message(tie)).contains("would only hide").doesNotContain("AddedComplexity =");
    assertThat(titles(tie)).containsExactly("Remove the dead pattern");

    String others =
        LIFT
            + ROTATE.replace(">;", ">, Requires<[NoMul]>;")
            + "let AddedComplexity = 5 in\n"
            + ROTATE
            + SWAPPED.replace(">;", ">, Requires<[HasMul]>;");
    assertThat(lint("def NoMul : Predicate<\"!Subtarget->hasMul()\">;\n" + others))
        .map(FixTrialTest::message)
        .singleElement()
        .asString()
        .contains("would only hide");
  }

  @Test
  void aPatternThatSelectsWhatItsWinnerDoesIsNotLifted() throws IOException {
    JsonObject finding = only(ROTATE + ROTATE.replace(">;", ">, Requires<[HasMul]>;"));
    assertThat(message(finding)).endsWith("Both select the same, so remove it.");
    assertThat(titles(finding)).containsExactly("Remove the dead pattern");
  }

  @Test
  void aCopyToAClassIsCastOnlyToWhatTheClassHolds() throws IOException {
    String copy = "(COPY_TO_REGCLASS (COPY_TO_REGCLASS $a, GPR64), GPR)";
    assertThat(titles(only("def : Pat<(i32 (abs GPR:$a)), " + copy + ">;\n")))
        .containsExactly("Cast to i64");
  }

  @Test
  void aFixThatIsNotEnoughIsLeftOutWithoutAWarning() throws IOException {
    String twice = "(COPY_TO_REGCLASS (COPY_TO_REGCLASS (IMPLICIT_DEF), GPR64), GPR64)";
    JsonObject finding = only("def : Pat<(i64 (anyext GPR:$a)), " + twice + ">;\n");
    assertThat(titles(finding)).isEmpty();
    assertThat(message(finding)).contains("Wrap it in a cast").doesNotContain("not offered");
  }

  @Test
  void fixesThatThereIsNoTimeToTryAreLeftOutAndCounted() throws IOException {
    String pair = ROTATE.replace("GPR:$b", "(i32 %1$d)").replace("$b", "$a");
    String slips = pair + pair.replace("(ADD $a, $a)", "(INC $a, 1)");
    session.withBackend("foreach n = 1...100000 in def;\n" + numbered(12, slips));
    Session.Outcome bounded = session.lint("--format", "json");
    assertThat(bounded.findings()).filteredOn(each -> titles(each).isEmpty()).hasSize(3);
    assertThat(bounded.err()).contains("the fixes of 3 findings were not tried");
    assertThat(session.lint("--format", "json", "--try-all-fixes").findings())
        .allMatch(each -> titles(each).size() == 1);
  }

  @Test
  void theAdvisedComplexityIsSetWhereItStands() throws IOException {
    for (String own : List.of("", "let AddedComplexity = 1 in\n")) {
      JsonObject finding = only(LIFT + ROTATE + own + BY_CONSTANT);
      assertThat(message(finding)).contains("Give it AddedComplexity = 7");
      ListedFix.of(finding).get(0).applyIn(session.folder());
      assertThat(session.read("Test.td"))
          .isEqualTo(LIFT + ROTATE + "let AddedComplexity = 7 in\n" + BY_CONSTANT);
    }
  }

  @Test
  void aFixSaysWhatElseItChanges() throws IOException {
    String wide = BY_CONSTANT.replace("uimm4", "simm8").replace("INC", "ADDI");
    session.write("Other.td", Rules.examplePrelude() + BY_CONSTANT + "include \"Shared.td\"\n");
    session.write("Shared.td", wide.replace(">;", ">, Requires<[HasMul]>;"));
    assertThat(titles(only(LIFT + ROTATE + "include \"Shared.td\"\n")))
        .containsExactly(
            "Give the pattern for 'ADDI' AddedComplexity = 7, to select it instead of the pattern for 'ADD'"
                + " (this will also reorder the patterns of ISD::ROTL in Other.td)");
  }

  @Test
  void aMisspeltNameOffersEachCandidateThatFits() throws IOException {
    String family =
        """
        def SUBrr : RR<"a">;
        def SUBrs : RR<"b">;
        def SUBrm : Inst<(outs GPR:$d), (ins GPR:$a), "c $d, $a">;
        """;
    assertThat(titles(only(family + ROTATE.replace("ADD", "SUBr"))))
        .containsExactly("Change to 'SUBrr'", "Change to 'SUBrs'");
  }

  @Test
  void aFixMayShowTheNextSlipOfItsStatement() throws IOException {
    assertThat(titles(lint("def X : RRR<\"x\"> {\n  let Sizee = 2;\n}\n").get(0)))
        .containsExactly("Change to 'RR' (this will also show unknown-name at Test.td:2)");
  }

  @Test
  void manySafeFixesTakeOneTrial() throws IOException {
    session.withBackend(numbered(40, "def : Pat<(add GPR:$a, %d), (ADD $a, $a)>;\n").repeat(2));
    Workspace workspace =
        new Workspace(new Sources(), new Flags(List.of(), Set.of(), null, null, true));
    Root root = workspace.rootOf(session.folder().resolve("Demo.td"));
    Analysis analysis = new Compiler(workspace.sources()).analyse(root.options(), Monitor.NONE);
    FixTrial trial = new FixTrial(root, analysis, Set.of(), workspace, List.of());
    var fixes =
        Findings.of(root, analysis, Baseline.NONE).stream()
            .flatMap(finding -> finding.fixes().stream())
            .toList();

    assertThat(trial.safeTogether(fixes, Monitor.NONE)).hasSize(40);
    assertThat(trial.work()).isLessThan(2 * Grounds.BASE_WORK);
  }

  private static String numbered(int count, String text) {
    return IntStream.range(0, count).mapToObj(text::formatted).collect(Collectors.joining());
  }
}
