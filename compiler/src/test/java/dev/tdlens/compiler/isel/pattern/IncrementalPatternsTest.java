package dev.tdlens.compiler.isel.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.isel.pattern.Fixture.Outcome;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalPatternsTest {
  private static final String MANY =
      "foreach n = 1...50 in def : Pat<(sub GPR:$a, (i32 n)), (IMM $a, n)>;\n";

  /** An instruction whose flags come from its first pattern. */
  private static final String OPEN = "def OPEN : Inst<(outs GPR:$d), (ins GPR:$a)>;\n";

  /** Statements that change what other, untouched statements compile to. */
  private static final List<String> FAR_REACHING =
      List.of(
          "def HALF : RegisterClass<\"T\", [i16], 16, (add R0)>;\n",
          "def BITS : RegisterClass<\"T\", [f32], 32, (add FLAGS)>;\n",
          "def Extra : HwMode<[HasB]>;\n",
          "let Defs = [FLAGS] in def TEST : Inst<(outs), (ins GPR:$a), [(set FLAGS, (abs GPR:$a))]>;\n",
          "def EARLY : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (cheap GPR:$a, GPR:$a))]>;\n",
          "def : Pat<(add (abs GPR:$a), GPR:$b), (TWO $a, $b)>;\n",
          "def : Pat<(i32 (load GPR:$a)), (OPEN $a)>;\n",
          "def : Pat<(ctlz GPR:$a), (OPEN $a)>;\n",
          "def Named : Pat<(i32 (sextloadi8 GPR:$a)), (ONE (OPEN $a))>;\n",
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
  void anEditOrdersOnlyTheRivalsOfWhatItChanged() {
    String rival = "def : Pat<(abs GPR:$a), (ONE $a)>;\n";
    Outcome before = fixture.compile(MANY + rival);
    Outcome after = fixture.compile("def : Pat<(abs (not GPR:$a)), (ONE $a)>;\n" + MANY + rival);

    assertThat(after.orderedDefs()).isEqualTo(2);
    assertThat(after.patterns().entriesByRoot().get("ISD::SUB"))
        .isSameAs(before.patterns().entriesByRoot().get("ISD::SUB"));
  }

  @Test
  void aMovedMulticlassChangesWhichPatternTellsTheFlags() {
    String head = "def LD : Inst<(outs GPR:$d), (ins GPR:$a)>;\n";
    String loads = "multiclass Loads { def : Pat<(i32 (load GPR:$a)), (LD $a)>; }\n";
    String plain = "def : Pat<(abs GPR:$a), (LD $a)>;\n";
    String tail = "defm : Loads;\n";

    assertThat(fixture.compile(head + loads + plain + tail).errors()).isEmpty();
    Outcome moved = fixture.compile(head + plain + loads + tail);
    assertThat(moved.errors()).first().asString().startsWith("instruction-flag-mismatch");
  }

  @Test
  void aNumberThatPassesAWrittenNameChangesWhichPatternTellsTheFlags() {
    String plain =
        "def LD : Inst<(outs GPR:$d), (ins GPR:$a)>;\ndef : Pat<(abs GPR:$a), (LD $a)>;\n";
    String text = plain + "def anonymous_5000x : Pat<(i32 (load GPR:$a)), (LD $a)>;\n";

    assertThat(fixture.compile(text).errors()).isNotEmpty();
    assertThat(fixture.compile("foreach n = 0...5000 in def;\n" + text).errors()).isEmpty();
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
    for (int edit = 0; edit < 40; edit++) {
      String toggled = FAR_REACHING.get(random.nextInt(FAR_REACHING.size()));
      if (random.nextBoolean() && !statements.remove(toggled)) {
        statements.add(random.nextInt(statements.size() + 1), toggled);
      }
      statements.add(random.nextInt(statements.size() + 1), patterns.next());
      statements.add(random.nextInt(statements.size() + 1), patterns.next());
      String moved = statements.remove(random.nextInt(statements.size()));
      if (random.nextInt(4) == 0) {
        statements.add(random.nextInt(statements.size() + 1), moved);
      }
      String text = RandomPatterns.PREAMBLE + OPEN + String.join("", statements);

      Outcome edited = fixture.compile(text);
      Outcome fresh = new Fixture().compile(text);
      assertThat(edited.entries()).as(text).isEqualTo(fresh.entries());
      assertThat(edited.errors()).as(text).isEqualTo(fresh.errors());
      assertThat(edited.patterns().entriesByRoot()).as(text).isEqualTo(wholeOrderByRoot(edited));
      assertThat(flags(edited)).as(text).isEqualTo(flags(fresh));
    }
  }

  private static Map<String, List<PatternEntry>> wholeOrderByRoot(Outcome outcome) {
    return outcome.patterns().entries().stream()
        .collect(Collectors.groupingBy(entry -> Roots.of(entry.source())));
  }

  private static List<List<Boolean>> flags(Outcome outcome) {
    return outcome.patterns().target().instructions().stream()
        .map(outcome.patterns()::flagsOf)
        .map(it -> List.of(it.mayLoad(), it.mayStore(), it.hasSideEffects(), it.hasChain()))
        .toList();
  }
}
