package dev.tdlens.compiler.isel.matcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.List;
import org.junit.jupiter.api.Test;

/** From LLVM 23 on, one entry of the table serves all hardware modes. */
class HardwareModesTest {
  private static final String PATTERNS =
      """
      def IsWide : Predicate<"Subtarget->isWide()">;
      def Wide : HwMode<[IsWide]>;
      def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
      def Regs : RegisterClass<"Flint", [Native], 32, (add Word)> { let Size = 32; }
      def STEP : Op<(outs Regs:$y), (ins Regs:$x, Regs:$k)>;
      def Twice : Pat<(Native (abs Regs:$x)), (STEP $x, zero_reg)>;
      def Once : Op<(outs Word:$y), (ins Word:$x), [(set Word:$y, (abs Word:$x))]>;
      """;

  private static List<String> rowsOf(Flint flint) {
    return flint.table().rows().stream()
        .map(row -> row.code().replaceAll("/\\*.*?\\*/|\\s", ""))
        .toList();
  }

  @Test
  void looksTypesUpByMode() {
    assertThat(rowsOf(Flint.with(PATTERNS, new LlvmRelease(24))))
        .containsSequence(
            "OPC_CheckTypeByHwMode0,",
            "OPC_EmitRegisterByHwMode,0,MCRegister::NoRegister,",
            "OPC_MorphNodeToByHwMode,TARGET_VAL(Flint::STEP),0,1,0,2,1,");
  }

  @Test
  void eachModeSeesTheSharedRowAsItsOwn() {
    Flint flint = Flint.with(PATTERNS, new LlvmRelease(24));
    Row end = flint.table().endsOf(flint.entry("Twice")).get(0);

    assertThat(end.entries())
        .hasSize(2)
        .extracting(PatternEntry::inTable)
        .containsOnly(flint.entry("Twice").inTable());
    assertThat(end.entryIn(0).source().type(0).name()).isEqualTo("i32");
    assertThat(end.entryIn(1).source().type(0).name()).isEqualTo("i64");
  }

  @Test
  void aPatternKeepsItsPlaceWhereOlderReleasesMovedItsCopies() {
    for (int release : List.of(22, 24)) {
      Flint flint = Flint.with(PATTERNS, new LlvmRelease(release));

      assertThat(flint.table().patterns().entries().get(0).def().name())
          .isEqualTo(release == 22 ? "Once" : "Twice");
    }
  }
}
