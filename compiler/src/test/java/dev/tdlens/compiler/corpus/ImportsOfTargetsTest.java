package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.global.DefImport;
import dev.tdlens.compiler.isel.global.Importer;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** In every backend of a real LLVM with GlobalISel, the same defs have a skipped form. */
@NeedsLlvm
class ImportsOfTargetsTest {
  private static final Pattern SKIPPED =
      Pattern.compile("(?m)([^/\\\\\\n]+:\\d+):\\d+: warning: Skipped pattern");

  @TestFactory
  Stream<DynamicTest> matchesLlvm() {
    RealLlvm llvm = RealLlvm.require();
    return llvm.targets().stream().map(name -> dynamicTest(name, () -> compare(llvm, name)));
  }

  private static void compare(RealLlvm llvm, String target) {
    CompileOptions options = llvm.target(target);
    Analysis analysis = new Compiler(new MemorySources()).compile(options, Monitor.NONE);
    assumeTrue(!analysis.records().derivedFrom("RegisterBank").isEmpty(), "no GlobalISel");
    RealLlvm.Output reference =
        RealLlvm.run(llvm.tblgen(options, "-gen-global-isel", "-warn-on-skipped-patterns"));

    Importer importer = analysis.importer(Monitor.NONE).orElseThrow();
    Set<String> skipped =
        DefImport.all(analysis.patterns().orElseThrow(), importer, Monitor.NONE).stream()
            .filter(each -> !each.isPassedOver() && !each.skips().isEmpty())
            .map(each -> analysis.program().locate(each.def().span()))
            .map(place -> place.file().path().getFileName() + ":" + place.line())
            .collect(Collectors.toSet());

    assertThat(reference.status()).isZero();
    assertThat(skipped)
        .isEqualTo(
            SKIPPED
                .matcher(reference.err())
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet()));
  }
}
