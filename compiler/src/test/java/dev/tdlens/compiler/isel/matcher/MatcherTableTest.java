package dev.tdlens.compiler.isel.matcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.release.LlvmRelease;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherTableTest {
  private static final String SHARED_ADD =
      """
      def ADD : Op<(outs Word:$y), (ins Word:$a, Word:$b), [(set Word:$y, (add Word:$a, Word:$b))]>;
      def INC : Op<(outs Word:$y), (ins Word:$a), [(set Word:$y, (add Word:$a, 1))]>;
      def SUB : Op<(outs Word:$y), (ins Word:$a, Word:$b), [(set Word:$y, (sub Word:$a, Word:$b))]>;
      """;

  private static String bytesOf(List<Row> rows) {
    return rows.stream()
        .map(row -> row.code().replaceAll("/\\*.*?\\*/|\\s", ""))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          22; OPC_CheckChild1Integer,56|128,126,
          21; OPC_CheckChild1Integer,17|128,3,
          22; OPC_EmitIntegerI32,127,
          20; OPC_EmitInteger32,3,
          19; OPC_EmitInteger32,126|128,127|128,127|128,127|128,31,
          22; OPC_CheckAndImm,127|128,1,
          22; OPC_CheckChild1Integer,1|128,0|128,0|128,0|128,16,
          22; OPC_EmitIntegerI32,Flint::lane1,
          21; OPC_EmitStringInteger32,Flint::lane1,
          22; OPC_MorphNodeTo1None,TARGET_VAL(Flint::ONE),MVT::i32,1,0,
          19; OPC_MorphNodeTo1None,TARGET_VAL(Flint::ONE),MVT::i32,1,0,
          22; OPC_MoveSibling1,OPC_CheckOpcode,TARGET_VAL(ISD::Constant),OPC_RecordNode,OPC_CheckPredicate0,
          22; OPC_MoveChild1,OPC_CheckOpcode,TARGET_VAL(ISD::Constant),OPC_CheckPredicate0,
          22; TARGET_VAL(ISD::CTPOP),OPC_RecordChild0,OPC_SwitchType,
          24; OPC_EmitIntegerI32,127|128,127|128,127|128,127|128,15,
          23; OPC_EmitIntegerI32,127|128,127|128,127|128,127|128,15,
          14; OPC_EmitStringInteger32,Flint::lane1,
          """)
  void encodesAsItsReleaseDoes(int release, String bytes) throws IOException {
    MatcherTable table = Flint.with(Flint.quirks(), new LlvmRelease(release)).table();

    assertThat(bytesOf(table.rows())).contains(bytes);
    assertThat(table.encoding().major()).isEqualTo(Math.max(19, release));
  }

  @Test
  void listsRowsWithOffsetsAndTrees() throws IOException {
    StringBuilder listing = new StringBuilder();
    Flint.with(SHARED_ADD).table().write(listing);

    assertThat(listing.toString().lines().map(line -> line.replaceAll(" +", " ").strip()).toList())
        .startsWith(
            "// Matcher table in the encoding of LLVM 22: 3 entries, 41 bytes.",
            "/* 0*/ OPC_SwitchOpcode, 22, TARGET_VAL(ISD::ADD), // ->26",
            "/* 4*/ OPC_RecordChild0, // #0 = $a")
        .contains("// Dst: (INC:{ *:[i32] } Word:{ *:[i32] }:$a)")
        .endsWith("0");
  }

  @Test
  void findsThePathToAnEntryAndTheEntriesOfARow() {
    Flint flint = Flint.with(SHARED_ADD);
    MatcherTable table = flint.table();
    Row end = table.endsOf(flint.entry("ADD")).get(0);

    assertThat(end.path())
        .<Class<?>>map(row -> row.step().getClass())
        .containsExactly(
            Step.Case.class,
            Step.Save.class,
            CheckStep.HasType.class,
            Step.Alternative.class,
            Step.Save.class,
            BuildStep.MorphNode.class);
    assertThat(end.path().get(1).ends())
        .map(row -> row.entry().orElseThrow().def().name())
        .containsExactly("INC", "ADD");
    assertThat(table.rowAt(end.offset() + 1)).contains(end);
    assertThat(table.rowAt(table.size())).isEmpty();
  }

  @Test
  void keepsNoRowsForAnExactDuplicate() throws IOException {
    Flint flint = Flint.with(Flint.quirks());

    assertThat(flint.table().endsOf(flint.entry("Twin"))).isEmpty();
  }

  @Test
  void isOneByteWithoutPatterns() {
    MatcherTable table = Flint.with("").table();

    assertThat(table.rows()).isEmpty();
    assertThat(table.size()).isOne();
  }

  @Test
  void factorsALongSharedPrefixWithoutRecursion() {
    String lanes = String.join(", ", Collections.nCopies(3000, "(f32 undef)"));
    Flint flint =
        Flint.with(
            """
            def Many : SDNode<"FlintISD::ANY", SDTypeProfile<1, -1, []>>;
            def ONE : Op<(outs Word:$y), (ins)>;
            foreach last = [1, 2] in def : Pat<(i32 (Many LANES, (i32 last))), (ONE)>;
            """
                .replace("LANES", lanes));

    assertThat(flint.table().rows())
        .filteredOn(row -> row.step() instanceof Step.Alternative)
        .hasSize(2);
  }

  @Test
  void tellsHowAnInnerGlueResultShiftsOperands() {
    Flint flint =
        Flint.with(
            """
            def Always : PredicateOperand<i32, (ops i32imm), (ops (i32 14))>;
            def PUT : Op<(outs), (ins Word:$p, Word:$a, Word:$b, Always:$when),
                         [(store (subc Word:$a, Word:$b), Word:$p)]>;
            def SUBC : Op<(outs Word:$y), (ins Word:$a, Word:$b),
                          [(set Word:$y, (subc Word:$a, Word:$b))]>;
            """);
    OperandShift shift = OperandShift.of(flint.entry("PUT"), flint.table().patterns()).get(0);

    assertThat(shift.intended()).containsExactly("$p", "$a", "$b", "14");
    assertThat(shift.actual()).containsExactly("$b", "'subc' glue output node", "$a", "$p");
    assertThat(OperandShift.of(flint.entry("SUBC"), flint.table().patterns())).isEmpty();
  }
}
