package dev.tdlens.compiler.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.pattern.Fixture.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalPatternsTest {
  private static final String MANY =
      "foreach n = 1...50 in def : Pat<(sub GPR:$a, (i32 n)), (IMM $a, n)>;\n";

  /** Statements that change what other, untouched statements compile to. */
  private static final List<String> FAR_REACHING =
      List.of(
          "def HALF : RegisterClass<\"T\", [i16], 16, (add R0)>;\n",
          "def BITS : RegisterClass<\"T\", [f32], 32, (add FLAGS)>;\n",
          "def Extra : HwMode<[HasB]>;\n",
          "let Defs = [FLAGS] in def TEST : Inst<(outs), (ins GPR:$a), [(set FLAGS, (abs GPR:$a))]>;\n",
          "def EARLY : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (cheap GPR:$a, GPR:$a))]>;\n",
          "def : Pat<(add (abs GPR:$a), GPR:$b), (TWO $a, $b)>;\n",
          "def : Pat<(add GPR:$b, (abs GPR:$a)), (TWO $a, $b)>;\n");

  private final Fixture fixture = new Fixture();

  @Test
  void aNewPatternCostsOnlyItself() {
    Outcome before = fixture.compile(MANY);
    Outcome after = fixture.compile("def : Pat<(abs GPR:$a), (ONE $a)>;\n" + MANY);

    assertThat(after.compiledDefs()).isEqualTo(1);
    assertThat(after.patterns().entries()).hasSize(51).containsAll(before.patterns().entries());
  }

  @Test
  void aChangedFragmentCostsOnlyItsUsers() {
    String text =
        "def step : PatFrag<(ops node:$x), (add node:$x, 1)>;\n"
            + "def : Pat<(step GPR:$a), (ONE $a)>;\n"
            + MANY;
    fixture.compile(text);

    assertThat(fixture.compile(text.replace("$x, 1", "$x, 2")).compiledDefs()).isEqualTo(1);
  }

  @Test
  void aNewClassCostsNothingUnlessItAddsALegalType() {
    int everything = fixture.compile(MANY).compiledDefs();
    String extra = "def FEW : RegisterClass<\"T\", [i32], 32, (add R0)>;\n";

    assertThat(fixture.compile(MANY + extra).compiledDefs()).isZero();
    assertThat(fixture.compile(MANY + extra.replace("i32", "i16")).compiledDefs())
        .isEqualTo(everything);
  }

  @Test
  void aCancelledRunKeepsItsWork() {
    fixture.compile("");
    AtomicInteger checks = new AtomicInteger();

    assertThatThrownBy(
            () ->
                fixture.compile(
                    MANY,
                    () -> {
                      if (checks.incrementAndGet() > 20) {
                        throw new CancellationException();
                      }
                    }))
        .isInstanceOf(CancellationException.class);

    Outcome resumed = fixture.compile(MANY);
    assertThat(resumed.compiledDefs()).isEqualTo(30);
    assertThat(resumed.entries()).isEqualTo(new Fixture().compile(MANY).entries());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void editsGiveWhatAFreshCompileGives(long seed) {
    Random random = new Random(seed);
    RandomPatterns patterns = new RandomPatterns(seed);
    List<String> statements = new ArrayList<>();
    for (int edit = 0; edit < 20; edit++) {
      String toggled = FAR_REACHING.get(random.nextInt(FAR_REACHING.size()));
      if (random.nextBoolean() && !statements.remove(toggled)) {
        statements.add(random.nextInt(statements.size() + 1), toggled);
      }
      statements.add(random.nextInt(statements.size() + 1), patterns.next());
      statements.add(random.nextInt(statements.size() + 1), patterns.next());
      String moved = statements.remove(random.nextInt(statements.size()));
      if (random.nextBoolean()) {
        statements.add(random.nextInt(statements.size() + 1), moved);
      }
      String text = RandomPatterns.PREAMBLE + String.join("", statements);

      Outcome edited = fixture.compile(text);
      Outcome fresh = new Fixture().compile(text);
      assertThat(edited.entries()).as(text).isEqualTo(fresh.entries());
      assertThat(edited.errors()).as(text).isEqualTo(fresh.errors());
    }
  }
}
