package dev.tdlens.compiler.isel.run.dump;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpTest {
  private static final String LOG =
      """
      === first

      Initial selection DAG: %bb.0 'first:entry'
      SelectionDAG has 2 nodes:
        t0: ch,glue = EntryToken
        t3: i32 = mul t1, t2
      Type-legalized selection DAG: %bb.0 'first:entry'
        t3: i32 = mul t1, t2
      Optimized legalized selection DAG: %bb.0 'first:entry'
        t4: i32 = shl t1, t2
      ===== Instruction selection begins: %bb.0 'entry'
      ISEL: Starting selection on root node: t4: i32 = shl t1, t2
        Morphed node: t4: i32 = SHIFT t1, t2
      ===== Instruction selection ends:
      Selected selection DAG: %bb.0 'first:entry'
        t4: i32 = SHIFT t1, t2
      Initial selection DAG: %bb.2 'first:'
        t3: i32 = add t1, t2
      === -[Box put:at:]
      Initial selection DAG: %bb.0 '-[Box put:at:]:body'
        t3: i32 = sub t1, t2
      Initial selection DAG: %bb.0 '-[Box put:at:]:body'
        t3: i32 = xor t1, t2
      """;

  private static List<String> outline(String text) {
    List<String> lines = new ArrayList<>();
    for (Dump.Function function : Dump.read(text).functions()) {
      for (Dump.Block block : function.blocks()) {
        List<String> stages =
            block.stages().stream()
                .map(stage -> stage.pass() + "@" + stage.line() + "x" + stage.nodes().size())
                .toList();
        lines.add(String.join("|", function.name(), block.label(), block.name()) + " " + stages);
      }
    }
    return lines;
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aLogIsFunctionsOfBlocksOfStages(String lineEnd) {
    assertThat(outline(LOG.replace("\n", lineEnd)))
        .containsExactly(
            "first|%bb.0|entry [INITIAL@3x2, TYPE_LEGALIZED@7x1, OPTIMIZED_LEGALIZED@9x1, SELECTED@15x1]",
            "first|%bb.2| [INITIAL@17x1]",
            "-[Box put:at:]|%bb.0|body [INITIAL@20x1]",
            "-[Box put:at:]|%bb.0|body [INITIAL@22x1]");
  }

  @Test
  void aCutLogKeepsWhatNamesItHas() {
    assertThat(
            outline(
                "t3: i32 = add t1, t2\nLegalized selection DAG: %bb.1 'f:loop'\nt3: i32 = add t1, t2"))
        .containsExactly("|| [UNKNOWN@1x1]", "f|%bb.1|loop [LEGALIZED@2x1]");
    assertThat(outline("LLVM ERROR: Cannot select: t3: i32 = udiv t1, t2\nIn function: main"))
        .containsExactly("main|| [CANNOT_SELECT@1x1]");
  }

  @Test
  void aFailureTellsMoreThanALegalizedDag() {
    assertThat(Dump.read(LOG).mostTelling()).map(DumpStage::line).contains(9);
    assertThat(Dump.read(LOG + "Cannot select: t3: i32 = xor t1, t2").mostTelling())
        .map(DumpStage::line)
        .contains(24);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum.c:3",
        "my project/sum.c:3:12",
        "C:\\Program Files (x86)\\t1 a:b.c:3:12",
        "one, two (old/größe.c:3:12",
        "<stdin>:1:2",
        "a b.h:3:4 @[ c, d.c:5:6 @[ e.c:7 ] ]"
      })
  void aSourceLocationIsNoPartOfANode(String location) {
    for (String line :
        List.of(
            "t5: i32 = add nuw t2, t4:1",
            "t5: i32 = add t2, Constant:i32<4>",
            "t5: i32 = ctpop t2",
            "t5: i32 = FrameIndex<0>",
            "t5: i32 = undef",
            "t5: i32,ch = load<(load (s8) from %ir.p), zext from i8> t0, t2, undef:i32")) {
      assertThat(DumpLine.parse(line + ", " + location))
          .isPresent()
          .isEqualTo(DumpLine.parse(line));
    }
    assertThat(DumpLine.parse("t5: i32 = add t2, t4:1, " + location))
        .map(DumpLine::operands)
        .contains(List.of("t2", "t4:1"));
  }
}
