package dev.tdlens.compiler.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.testing.Findings;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.RandomEdits;
import dev.tdlens.compiler.testing.RandomPrograms;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomEditsTest {
  @Property(tries = 50, seed = "22", shrinking = ShrinkingMode.OFF)
  void anEditedProgramEqualsAFreshOne(@ForAll long seed) {
    RandomPrograms programs = new RandomPrograms(seed);
    RandomEdits edits = new RandomEdits(seed, programs.program(14), programs::statement);
    MemorySources sources = new MemorySources();
    Compiler live = new Compiler(sources);
    for (int round = 0; round < 20; round++, edits.edit()) {
      edits.save(sources);

      Analysis edited = live.evaluate(MemorySources.options(), Monitor.NONE);
      Analysis fresh = new Compiler(sources).evaluate(MemorySources.options(), Monitor.NONE);

      assertThat(Findings.full(edited)).isEqualTo(Findings.full(fresh));
      assertThat(Sandbox.printed(edited)).isEqualTo(Sandbox.printed(fresh));
      assertThat(namesAndPlaces(edited)).isEqualTo(namesAndPlaces(fresh));
    }
  }

  private static List<String> namesAndPlaces(Analysis analysis) {
    return analysis.records().all().stream()
        .map(
            def ->
                analysis.records().nameOf(def)
                    + def.locations().stream().map(analysis.program()::locate).toList())
        .toList();
  }
}
