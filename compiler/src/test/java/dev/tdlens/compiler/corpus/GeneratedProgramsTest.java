package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.Findings;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.RandomPrograms;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random programs get the same verdict and the same records as from {@code llvm-tblgen}. */
class GeneratedProgramsTest {
  private static final int PROGRAMS = Integer.getInteger("tdlens.programs", 300);

  @Test
  void agreeWithLlvm(@TempDir Path folder) throws IOException {
    RealLlvm llvm = RealLlvm.require();
    CompileOptions options = llvm.options(folder.resolve("generated.td"));
    int accepted = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      String program = String.join("\n", new RandomPrograms(seed).program(12));
      Files.writeString(options.root(), program);
      RealLlvm.Output reference =
          RealLlvm.run(llvm.tblgen(options, "--no-warn-on-unused-template-args"));
      Analysis analysis = new Compiler(new MemorySources()).evaluate(options, Monitor.NONE);
      try {
        if (reference.status() == 0) {
          accepted++;
          assertThat(Findings.full(analysis)).isEmpty();
          Oracle.assertSameRecords(analysis, reference.out().lines());
        } else {
          assertThat(analysis.diagnostics()).as(reference.err()).isNotEmpty();
        }
      } catch (AssertionError difference) {
        throw new AssertionError(
            "seed " + seed + ":\n" + program + "\n" + difference.getMessage(), difference);
      }
    }
    assertThat(accepted).as("programs that LLVM accepts").isGreaterThan(PROGRAMS / 2);
  }
}
