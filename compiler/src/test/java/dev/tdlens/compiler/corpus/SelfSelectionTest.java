package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.run.Headline;
import dev.tdlens.compiler.isel.run.Request;
import dev.tdlens.compiler.isel.run.Runner;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * On every backend of a real LLVM, nearly all live patterns have a sample, and as many select
 * themselves as the manual says. Prints the shares in the form of the manual's table.
 */
@NeedsLlvm
class SelfSelectionTest {
  private static final double MOST_WITHOUT_SAMPLE = 0.05;

  /** So many of a target's patterns are tried, spread evenly over its table. */
  private static final int MOST_PATTERNS = 1000;

  /** The manual's figures are rounded. */
  private static final Offset<Double> ROUNDING = within(0.051);

  @TestFactory
  Stream<DynamicTest> patternsHaveSamples() {
    RealLlvm llvm = RealLlvm.require();
    return llvm.targets().stream().map(name -> dynamicTest(name, () -> sampleAll(llvm, name)));
  }

  private static void sampleAll(RealLlvm llvm, String target) throws IOException {
    Analysis analysis =
        new Compiler(new MemorySources()).analyse(llvm.target(target), Monitor.NONE);
    MatcherTable table = analysis.table(Monitor.NONE).orElseThrow();
    Runner runner = new Runner(table, analysis.cpp().orElseThrow(), Monitor.NONE);
    DeadEntries dead = analysis.dead().orElseThrow();
    List<Def> all =
        table.patterns().entries().stream()
            .filter(entry -> dead.of(entry).isEmpty())
            .map(PatternEntry::def)
            .distinct()
            .toList();
    int count = Math.min(all.size(), MOST_PATTERNS);
    List<Def> patterns =
        LongStream.range(0, count).mapToObj(i -> all.get((int) (i * all.size() / count))).toList();
    int itself = 0;
    int none = 0;
    for (Def pattern : patterns) {
      Sample sample = runner.sample(pattern);
      if (sample instanceof Sample.Found found) {
        Headline headline = runner.run(Request.of(found.input()), List.of(pattern)).headline();
        boolean wins = headline.kind() == Headline.Kind.WINS;
        itself += wins ? 1 : 0;
        assertThat(wins || !headline.reason().isEmpty()).as("%s is explained", found).isTrue();
      } else {
        none++;
      }
    }
    double total = Math.max(1, patterns.size());
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d | %.1f%% | %.1f%% |%n",
        target,
        all.size(),
        100 * itself / total,
        100 * none / total);

    assertThat(none / total).as("share without a sample").isLessThan(MOST_WITHOUT_SAMPLE);
    PublishedShare published = PublishedShare.of(target).orElse(null);
    if (llvm.release().equals(PublishedShare.RELEASE) && published != null) {
      assertThat(all.size()).as("patterns, against the manual").isEqualTo(published.patterns());
      assertThat(100 * itself / total)
          .as("percentage that select themselves, against the manual")
          .isCloseTo(published.itself(), ROUNDING);
      assertThat(100 * none / total)
          .as("percentage without a sample, against the manual")
          .isCloseTo(published.none(), ROUNDING);
    }
  }
}
