package dev.tdlens.compiler.isel.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.Fixture.Outcome;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the expectations of the other tests, and made-up patterns, against {@code llvm-tblgen}. */
class PatternsAgainstLlvmTest {
  private static final int PATTERNS = 300;
  private static final int REJECTIONS = 5;

  private record Reference(RealLlvm llvm, Fixture fixture, Path folder) {
    static Reference in(Path folder) {
      RealLlvm llvm = RealLlvm.require();
      assumeTrue(
          llvm.release().equals(LlvmRelease.BUILT_IN),
          "The cases use the classes of that release.");
      return new Reference(llvm, new Fixture(llvm.includeDir(), llvm.release()), folder);
    }

    RealLlvm.Output run(String statements) throws IOException {
      Path root =
          Files.writeString(folder.resolve("root.td"), Fixture.resource("fixture.td") + statements);
      return RealLlvm.run(llvm.tblgen(llvm.options(root), "-gen-dag-isel"));
    }

    void assertSameEntries(String statements) throws IOException {
      Outcome outcome = fixture.compile(statements);
      RealLlvm.Output real = run(statements);
      StringBuilder table = new StringBuilder();
      MatcherTable.build(outcome.patterns(), Monitor.NONE).write(table);

      assertThat(real.status()).as(real.err()).isZero();
      assertThat(trees(table.toString())).isNotEmpty().isEqualTo(trees(real.out()));
    }

    private static List<String> trees(String table) {
      return table
          .lines()
          .map(String::strip)
          .filter(line -> line.startsWith("// Src:") || line.startsWith("// Dst:"))
          .toList();
    }
  }

  @Test
  void llvmMakesTheSameEntries(@TempDir Path folder) throws IOException {
    Reference reference = Reference.in(folder);
    for (Case each : Case.entries()) {
      reference.assertSameEntries(each.statements());
    }
  }

  @Test
  void llvmRejectsEachError(@TempDir Path folder) throws IOException {
    Reference reference = Reference.in(folder);
    List<Case> accepted = new ArrayList<>();
    for (Case each : Case.errors()) {
      if (reference.run(each.statements()).status() == 0) {
        accepted.add(each);
      }
    }
    assertThat(accepted).isEmpty();
  }

  @Test
  void llvmAgreesOnMadeUpPatterns(@TempDir Path folder) throws IOException {
    Reference reference = Reference.in(folder);
    Fixture quick = new Fixture();
    RandomPatterns patterns = new RandomPatterns(Long.getLong("seed", 1));
    StringBuilder accepted = new StringBuilder(RandomPatterns.PREAMBLE);
    List<String> rejected = new ArrayList<>();
    for (int i = 0; i < PATTERNS; i++) {
      String pattern = patterns.next();
      if (quick.compile(RandomPatterns.PREAMBLE + pattern).errors().isEmpty()) {
        accepted.append(pattern);
      } else {
        rejected.add(pattern);
      }
    }

    reference.assertSameEntries(accepted.toString());
    for (String pattern : rejected.subList(0, REJECTIONS)) {
      assertThat(reference.run(RandomPatterns.PREAMBLE + pattern).status()).as(pattern).isNotZero();
    }
  }
}
