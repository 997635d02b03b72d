package dev.tdlens.compiler.isel.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.Fixture.Outcome;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.text.Location;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternErrorsTest {
  private static final Fixture FIXTURE = new Fixture();

  @ParameterizedTest
  @MethodSource("dev.tdlens.compiler.isel.pattern.Case#errors")
  void reportsTheCauseAndCompilesTheRest(Case each) {
    Outcome outcome =
        FIXTURE.compile(each.statements() + "def Sound : Pat<(fsqrt FPR:$a), (FONE $a)>;");

    assertThat(outcome.errors()).isEqualTo(each.expected());
    assertThat(outcome.patterns().entriesOf(outcome.def("Sound"))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def : Pat<(abs VEC:$a), (VONE $a)>;",
        "def : Pat<(vnot VEC:$a), (VONE $a)>;",
        "def : Pat<(sub GPR:$left, GPR:$right), (TWO $left, GPR:$rigth)>;",
        "def I : Inst<(outs GPR:$d), (ins GPR:$value), [(set GPR:$d, (abs GPR:$val))]>;",
      })
  void theFirstRepairMendsThePattern(String broken) {
    Outcome outcome = FIXTURE.compile(broken);
    List<Diagnostic.Edit> edits = outcome.patterns().diagnostics().get(0).fixes().get(0).edits();

    StringBuilder mended = new StringBuilder(broken);
    for (int i = edits.size() - 1; i >= 0; i--) {
      Location place = outcome.analysis().program().locate(edits.get(i).span());
      int start = place.column() - 1;
      mended.replace(start, start + place.text().length(), edits.get(i).text());
    }

    Outcome repaired = FIXTURE.compile(mended.toString());
    assertThat(repaired.errors()).isEmpty();
    assertThat(repaired.patterns().entries()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def : Pat<!foldl((abs GPR:$a), !range(300), tree, i, (abs tree)), (ONE $a)>;",
        "def : Pat<!foldl((abs GPR:$a), !range(21), tree, i, (sub tree, tree)), (ONE $a)>;",
        "def : Pat<!foldl((abs GPR:$a), !range(20), tree, i, (mulhs tree, (abs i))), (ONE $a)>;",
        "def two : PatFrags<(ops node:$x), [(abs node:$x), (bswap node:$x)]>;"
            + "def : Pat<!foldl((abs GPR:$a), !range(40), tree, i, (two tree)), (ONE $a)>;",
      })
  void refusesAPatternThatGrowsPastALimit(String statements) {
    assertThat(FIXTURE.compile(statements).errors())
        .first()
        .asString()
        .startsWith("limit-exceeded");
  }

  @Test
  void olderReleasesLetAWideLiteralOverflow() {
    Outcome outcome =
        new Fixture(Fixture.builtIn(), new LlvmRelease(19))
            .compile("def : Pat<(bswap GPR:$a), (IMM $a, 0x100000000)>;");

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.patterns().entries()).hasSize(1);
  }
}
