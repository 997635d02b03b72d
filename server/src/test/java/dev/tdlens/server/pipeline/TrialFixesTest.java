package dev.tdlens.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.AnalysisDiff;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.EntryKey;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.testing.MemorySources;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an edit does to selection, and the keys by which entries are compared. */
class TrialFixesTest {
  private static final String ROTATE = "def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>;\n";
  private static final String BY_CONSTANT =
      "def : Pat<(rotl GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>;\n";

  private static Analysis analyse(String patterns) {
    return new Compiler(new MemorySources().put(MemorySources.ROOT, Backends.plain() + patterns))
        .analyse(Backends.OPTIONS, Monitor.NONE);
  }

  private static AnalysisDiff diff(String before, String after) {
    Analysis original = analyse(before);
    Analysis fork =
        original.withTexts(Map.of(Backends.OPTIONS.root(), Backends.plain() + after), Monitor.NONE);
    return AnalysisDiff.between(original, fork);
  }

  private static List<EntryKey> keys(String patterns) {
    PatternSet compiled = analyse(patterns).patterns().orElseThrow();
    return compiled.entries().stream().map(compiled::keyOf).toList();
  }

  private static List<String> selected(List<PatternEntry> entries) {
    return entries.stream().map(entry -> entry.result().toString()).toList();
  }

  @Test
  void removingADuplicateChangesNothingElse() {
    assertThat(diff(ROTATE + ROTATE, ROTATE).selectsAlike()).isTrue();
  }

  @Test
  void aHigherPriorityMayKillTheWinner() {
    String swapped = ROTATE.replace("(ADD $a, $b)", "(ADD $b, $a)");
    AnalysisDiff diff = diff(ROTATE + swapped, ROTATE + "let AddedComplexity = 1 in " + swapped);
    assertThat(selected(diff.lost())).containsExactly("(ADD $a, $b)");
    assertThat(selected(diff.gained())).containsExactly("(ADD $b, $a)");
  }

  @Test
  void liveEntriesThatChangePlacesSelectDifferently() {
    String guarded = ROTATE.replace(">;", ">, Requires<[HasMul]>;");
    AnalysisDiff diff =
        diff(guarded + BY_CONSTANT, "let AddedComplexity = 9 in " + guarded + BY_CONSTANT);
    assertThat(diff.reordered()).containsExactly("ISD::ROTL");
    assertThat(diff.lost()).isEmpty();
    assertThat(diff.selectsAlike()).isFalse();
  }

  @Test
  void aDeadPatternMayBeWhatGivesAnInstructionItsFlags() {
    String instruction = "def GET : Inst<(outs GPR:$d), (ins GPR:$p), \"get $d, $p\"%s>;\n";
    AnalysisDiff diff =
        diff(instruction.formatted(", [(set GPR:$d, (load GPR:$p))]"), instruction.formatted(""));
    assertThat(diff.lost()).isEmpty();
    assertThat(diff.flags())
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.instruction().name()).isEqualTo("GET");
              assertThat(change.before().mayLoad()).isTrue();
              assertThat(change.after().mayLoad()).isFalse();
            });
  }

  @Test
  void keysOutlastRenumberingAndDifferFromOneAnother() {
    String patterns =
        ROTATE
            + ROTATE
            + """
            def : Pat<(rotr GPR:$a, (i32 (ImmLeaf<i32, [{ return Imm == 3; }]>))), (ADD $a, $a)>;
            def : Pat<(rotr GPR:$a, (i32 (ImmLeaf<i32, [{ return Imm == 4; }]>))), (ADD $a, $a)>;
            multiclass Named { def _op : Alu<sub>; }
            defm : Named;
            """;
    List<EntryKey> keys = keys(patterns);
    assertThat(keys)
        .doesNotHaveDuplicates()
        .filteredOn(key -> key.twin() > 0)
        .singleElement()
        .hasToString("(rotl:i32 GPR:i32:$a, GPR:i32:$b) -> (ADD:i32 ?:i32:$a, ?:i32:$b) #2");
    assertThat(keys(BY_CONSTANT + "defm : Both<mul>;\n" + patterns)).containsAll(keys);
  }

  @Test
  void separateRunsOfRenumberedTextsDoNotDiffer() {
    String patterns = String.join("\n", new Backends(3).statements(20).subList(10, 30));
    AnalysisDiff diff = AnalysisDiff.between(analyse(patterns), analyse("def;\n" + patterns));
    assertThat(diff.selectsAlike()).isTrue();
  }
}
