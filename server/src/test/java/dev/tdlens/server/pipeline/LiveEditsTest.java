package dev.tdlens.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.testing.CancelDuring;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.RandomEdits;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Through every phase, a compiler that follows edits agrees with one that starts afresh. */
class LiveEditsTest {
  private static final List<String> PHASES =
      List.of("Parsing", "Evaluating records", "Compiling patterns", "Checking patterns");

  @Property(tries = 20, seed = "22", shrinking = ShrinkingMode.OFF)
  void givesTheSameDiagnosticsRecordsAndTable(@ForAll long seed) {
    Backends backends = new Backends(seed);
    RandomEdits edits = new RandomEdits(seed, backends.statements(14), backends::statement);
    Random random = new Random(seed);
    MemorySources sources = new MemorySources();
    Compiler live = new Compiler(sources);
    for (int round = 0; round < 20; round++, edits.edit()) {
      edits.save(sources);
      if (random.nextInt(3) == 0 && isCancelled(live, random) && random.nextBoolean()) {
        continue;
      }

      Analysis edited = live.analyse(Backends.OPTIONS, Monitor.NONE);
      Analysis fresh = new Compiler(sources).analyse(Backends.OPTIONS, Monitor.NONE);

      assertThat(Backends.describe(edited)).isEqualTo(Backends.describe(fresh));
    }
  }

  private static boolean isCancelled(Compiler compiler, Random random) {
    try {
      compiler.analyse(
          Backends.OPTIONS,
          new CancelDuring(PHASES.get(random.nextInt(PHASES.size())), random.nextInt(4)));
      return false;
    } catch (CancellationException expected) {
      return true;
    }
  }
}
