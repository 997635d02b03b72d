package dev.tdlens.server.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import dev.tdlens.server.cli.Session;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records LLVM's own tests with an {@code llc} that has debug output. */
@NeedsLlvm
@EnabledIfEnvironmentVariable(named = "TDLENS_TEST_LLC", matches = ".+")
class RealRecordingTest {
  @ParameterizedTest
  @CsvSource({"MSP430, MSP430", "Sparc, SPARC"})
  void anUneditedBackendSelectsWhatTheLogsShow(String target, String tests, @TempDir Path folder)
      throws IOException {
    RealLlvm llvm = RealLlvm.require();
    String root = llvm.target(target).root().toString();
    Session session = Session.in(folder);
    Session.Outcome recorded =
        session.run(
            "record",
            root,
            llvm.source().resolve("test/CodeGen/" + tests).toString(),
            "--llc",
            System.getenv("TDLENS_TEST_LLC"),
            "--output",
            "recording");
    assertThat(recorded.err()).containsPattern("a replay agrees on \\d+ \\((99|100)\\.\\d%\\)");

    Session.Outcome replayed = session.run("impact", root, "--recording", "recording");
    assertThat(replayed.out()).startsWith("No change in ");
  }
}
