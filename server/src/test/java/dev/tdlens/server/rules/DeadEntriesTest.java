package dev.tdlens.server.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.select.Match;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Holds the dead-entry analysis against the interpreter of the encoded table. */
class DeadEntriesTest {
  private static List<String> patterns(RandomPatterns random, int count) {
    return new ArrayList<>(Stream.generate(random::pattern).limit(count).toList());
  }

  private static String text(List<String> patterns) {
    return RandomPatterns.PRELUDE + String.join("", patterns);
  }

  @Property(tries = 12, seed = "22", shrinking = ShrinkingMode.OFF)
  void noRunReachesADeadEntry(@ForAll long seed) {
    RandomPatterns random = new RandomPatterns(seed);
    Analysis analysis = new Bench().analyse(text(patterns(random, 60)));
    assertThat(analysis.diagnostics()).noneMatch(found -> found.severity() == Severity.ERROR);
    DeadEntries dead = analysis.dead().orElseThrow();
    Runner runner =
        new Runner(
            analysis.table(Monitor.NONE).orElseThrow(), analysis.cpp().orElseThrow(), Monitor.NONE);

    Set<PatternEntry> reached = new HashSet<>();
    for (int run = 0; run < 150; run++) {
      Map<String, Boolean> assumed = Map.of("opaque", random.below(2) == 0);
      Request request =
          new Request(Request.Syntax.EXPRESSION, random.dag(), random.features(), assumed);
      for (Match match : runner.run(request).selection().matches()) {
        match.entry().ifPresent(reached::add);
        assertThat(match.entry().flatMap(dead::of)).as("%s", request).isEmpty();
      }
    }
    assertThat(reached).hasSizeGreaterThan(3);
    assertThat(dead.defs()).isNotEmpty();
  }

  @Property(tries = 4, seed = "6", shrinking = ShrinkingMode.OFF)
  void editsGiveWhatAFreshCheckGives(@ForAll long seed) {
    RandomPatterns random = new RandomPatterns(seed);
    List<String> patterns = patterns(random, 30);
    Bench edited = new Bench();
    for (int edit = 0; edit < 6; edit++) {
      String removed = patterns.remove(random.below(patterns.size()));
      patterns.add(random.below(patterns.size()), edit % 2 == 0 ? removed : random.pattern());
      assertThat(Bench.describe(edited.analyse(text(patterns))))
          .isEqualTo(Bench.describe(new Bench().analyse(text(patterns))));
    }
  }

  @Test
  void evidenceReplaysToTheWinner() {
    Analysis analysis =
        new Bench()
            .analyse(
                """
                let AddedComplexity = 9 in
                def : Pat<(xor GPR:$a, GPR:$b), (ADD $a, $b)>, Requires<[HasMul]>;
                def : Pat<(xor GPR:$a, uimm4:$k), (INC $a, uimm4:$k)>, Requires<[HasDSP]>;
                def : Pat<(i32 simm8:$k), (ADDI (i32 R0), simm8:$k)>;
                """);
    Diagnostic.Evidence evidence =
        analysis.diagnostics().stream()
            .filter(finding -> finding.code().equals("shadowed-pattern"))
            .flatMap(finding -> Stream.ofNullable(finding.evidence()))
            .findFirst()
            .orElseThrow();
    Runner runner =
        new Runner(
            analysis.table(Monitor.NONE).orElseThrow(), analysis.cpp().orElseThrow(), Monitor.NONE);
    Request replay =
        new Request(Request.Syntax.EXPRESSION, evidence.dag(), evidence.features(), Map.of());
    assertThat(evidence.features()).containsExactly("dsp");
    assertThat(runner.run(replay).opcodes()).containsExactly("ADDI", "ADD");
  }
}
