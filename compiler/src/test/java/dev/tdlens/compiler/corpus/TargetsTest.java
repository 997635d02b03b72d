package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.Findings;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every backend of a real LLVM gives no error, the same records and the same table. */
@NeedsLlvm
class TargetsTest {
  @TestFactory
  Stream<DynamicTest> matchesLlvm() {
    RealLlvm llvm = RealLlvm.require();
    return llvm.targets().stream().map(name -> dynamicTest(name, () -> compare(llvm, name)));
  }

  private static void compare(RealLlvm llvm, String target) throws IOException {
    CompileOptions options = llvm.target(target);
    CompletableFuture<RealLlvm.Output> table =
        CompletableFuture.supplyAsync(() -> RealLlvm.run(llvm.tblgen(options, "-gen-dag-isel")));
    Analysis analysis = new Compiler(new MemorySources()).analyse(options, Monitor.NONE);

    assertThat(analysis.diagnostics())
        .filteredOn(found -> found.severity() == Severity.ERROR)
        .map(found -> Findings.full(analysis, found))
        .isEmpty();
    // The largest target prints 400 MB, so the records are read as a stream.
    Process records =
        new ProcessBuilder(llvm.tblgen(options))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader reference = records.inputReader(StandardCharsets.UTF_8)) {
      Oracle.assertSameRecords(analysis, reference.lines());
    }
    assertThat(table.join().status()).isZero();
    Oracle.assertSameTable(analysis, table.join().out());
  }
}
