package dev.tdlens.compiler.isel.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.machine.Target;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Flint has registers for i32 and for i64. */
class PointerTypeTest {
  private static final String WIDE =
      "def FeatureWide : SubtargetFeature<\"wide\", \"IsWide\", \"true\", \"\">;\n";

  private static String pointerOf(Analysis analysis, String... features) {
    Target target = analysis.patterns().orElseThrow().target();
    return new RunSetting(target, analysis.cpp().orElseThrow(), List.of(features), Map.of())
        .newBackend()
        .pointerType()
        .name();
  }

  @Test
  void followsTheClassThatReplacesPointerOperandsInTheHardwareMode() {
    Analysis analysis =
        Flint.with(
                WIDE
                    + """
            def IsWide : Predicate<"Subtarget->isWide()">;
            def WideMode : HwMode<[IsWide]>;
            class RegClassByHwMode<list<HwMode> modes, list<RegisterClass> choices>
                : HwModeSelect<modes> { list<RegisterClass> Objects = choices; }
            class TargetSpecializedStandardPseudoInstruction<Instruction standard, dag results> {
              Instruction Instruction = standard;
              dag OutOperandList = results;
            }
            def Either : RegisterClass<"Flint", [i32, i64], 32, (add Word)>;
            def Address : RegClassByHwMode<[DefaultMode, WideMode], [Either, Long]>;
            def GUARD : Op<(outs ptr_rc:$y), (ins)>;
            def : TargetSpecializedStandardPseudoInstruction<GUARD, (outs Address:$y)>;
            """)
            .analysis();
    assertThat(pointerOf(analysis)).isEqualTo("i32");
    assertThat(pointerOf(analysis, "wide")).isEqualTo("i64");
  }

  @Test
  void isElseTheWidestIntegerThatTheFeaturesMakeLegal() {
    Analysis analysis =
        Flint.withLowering(
                WIDE,
                """
            FlintTargetLowering::FlintTargetLowering(const TargetMachine &TM, const FlintSubtarget &STI)
                : TargetLowering(TM) {
              addRegisterClass(MVT::i32, &Flint::WordRegClass);
              if (STI.isWide()) addRegisterClass(MVT::i64, &Flint::LongRegClass);
            }
            """)
            .analysis();
    assertThat(pointerOf(analysis)).isEqualTo("i32");
    assertThat(pointerOf(analysis, "wide")).isEqualTo("i64");
    assertThat(pointerOf(Flint.with(WIDE).analysis())).isEqualTo("i64");
  }
}
