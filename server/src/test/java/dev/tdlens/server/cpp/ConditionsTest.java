package dev.tdlens.server.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.cpp.subtarget.SubtargetChoice;
import dev.tdlens.compiler.dag.Assumptions;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest {
  private static final CppFacts LOWERING =
      new Demo(
              """
              def V1 : SubtargetFeature<"v1", "Level", "V1", "">;
              def V2 : SubtargetFeature<"v2", "Level", "V2", "">;
              def Wide : SubtargetFeature<"wide-regs", "Big", "true", "">;
              def Count : SubtargetFeature<"count", "HasCount", "true", "", [V1]>;
              def Vec : SubtargetFeature<"simd", "Simd", "true", "">;
              def Crc : SubtargetFeature<"crc", "Checksums", "true", "">;
              def HasCrc : Predicate<"Subtarget->hasCrc()">, AssemblerPredicate<(all_of Crc)>;
              def CanVec : Predicate<"Subtarget->isVectorAvailable()">, AssemblerPredicate<(all_of Vec)>;
              """)
          .file(
              "DemoSubtarget.h",
              """
              class DemoSubtarget {
                enum Version { None, V1, V2 };
                Version Level = None;
                bool hasV1() const { return Level >= V1; }
                bool hasV2() const { return Level >= V2; }
                bool isFancy() const { return HasDSP || hasFPU(); }
                void init() { if (isTiny()) HasCount = false; }
              };
              """)
          .cpp();
  private static final Conditions CONDITIONS = LOWERING.conditions();

  private static Condition of(String code) {
    return CONDITIONS.ofCode(code.replace("S.", "Subtarget->"));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          S.hasDSP(), S.hasMul(), YES
          S.hasMul(), S.hasDSP(), NO
          S.hasV2(), S.hasV1(), YES
          S.isFancy() && !S.hasFPU(), S.hasMul(), YES
          S.hasCount(), S.hasV1(), YES
          S.hasV1() && !S.hasCount(), !S.hasFeature(Demo::Count), UNKNOWN
          S.isVectorAvailable(), S.simd(), YES
          S.simd(), S.isVectorAvailable(), UNKNOWN
          S.checksums(), S.hasCrc(), UNKNOWN
          S.big(), S.hasWideRegs(), UNKNOWN
          TM.getOptLevel() != 0, !(TM.getOptLevel() == 0), YES
          """)
  void provesImplications(String premise, String conclusion, Verdict verdict) {
    assertThat(of(premise).implies(of(conclusion))).isEqualTo(verdict);
  }

  @Test
  void anUnreadableGetterFollowsItsNamesakeAndCanBeFlipped() {
    Assumptions made = new Assumptions(Map.of());
    assertThat(LOWERING.subtarget(List.of("wide-regs"), made).holds(of("S.hasWideRegs()")))
        .isTrue();
    assertThat(made.made())
        .map(each -> each.name() + "=" + each.value())
        .containsExactly("hasWideRegs=true");
    Assumptions flipped = new Assumptions(Map.of("hasWideRegs", false));
    assertThat(LOWERING.subtarget(List.of("wide-regs"), flipped).holds(of("S.hasWideRegs()")))
        .isFalse();
  }

  @Test
  void samplesNeedFewFeaturesAndFewAssumptions() {
    assertThat(
            CONDITIONS.sample(of("S.hasDSP() && S.hasWideRegs() && !S.isDarwin() && S.isLinux()")))
        .contains(new SubtargetChoice(List.of("dsp", "wide-regs"), Map.of("isLinux", true)));
    assertThat(CONDITIONS.sample(of("S.hasDSP() && !S.hasMul()"))).isEmpty();
  }
}
