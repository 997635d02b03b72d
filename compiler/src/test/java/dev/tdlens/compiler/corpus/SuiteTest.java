package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.NeedsLlvm;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** LLVM's own TableGen tests give the same defs and table, or an error on the same line. */
@NeedsLlvm
class SuiteTest {
  private static final Pattern RUN = Pattern.compile("RUN:.*llvm-tblgen([^|\\n]*)");
  private static final Pattern MACRO = Pattern.compile(" -D ?([A-Za-z_]\\w*+)(?!=)");
  private static final Pattern ERROR = Pattern.compile("(?m)^(.+?):(\\d+):\\d+: error");

  /** How many errors beyond LLVM's own count as a cascade. */
  private static final int CASCADE = 10;

  private final MemorySources sources = new MemorySources();

  /** One compiler serves all files: it saves most of the time, and tries its memos hard. */
  private final Compiler compiler = new Compiler(sources);

  @TestFactory
  List<DynamicTest> matchesLlvm() throws IOException {
    RealLlvm llvm = RealLlvm.require();
    LlvmRelease release = llvm.release();
    Path suite = llvm.source().resolve("test/TableGen");
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.walk(suite)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".td")).sorted().toList()) {
        List<Path> includes =
            List.of(
                file.resolveSibling(""),
                llvm.includeDir(),
                suite.resolve("Common"),
                file.resolveSibling("Inputs"));
        for (Set<String> macros : macroSets(textOf(file))) {
          CompileOptions options = new CompileOptions(file, includes, macros, release);
          tests.add(
              dynamicTest(suite.relativize(file) + " " + macros, () -> compare(llvm, options)));
        }
      }
    }
    return tests;
  }

  private String textOf(Path file) {
    return sources.read(file).orElseThrow().text();
  }

  /** The macros of each of the test's RUN lines. */
  private static List<Set<String>> macroSets(String text) {
    return RUN.matcher(text)
        .results()
        .map(
            run ->
                MACRO
                    .matcher(run.group(1))
                    .results()
                    .map(macro -> macro.group(1))
                    .collect(Collectors.toSet()))
        .distinct()
        .toList();
  }

  private void compare(RealLlvm llvm, CompileOptions options) throws IOException {
    Analysis analysis = compiler.analyse(options, Monitor.NONE);
    RealLlvm.Output reference = RealLlvm.run(llvm.tblgen(options));
    if (reference.status() != 0) {
      assertSameError(analysis, reference.err());
      return;
    }
    assertThat(analysis.evaluation().diagnostics())
        .noneMatch(found -> found.severity() == Severity.ERROR);
    Oracle.assertSameRecords(analysis, reference.out().lines());
    if (textOf(options.root()).contains("-gen-dag-isel")) {
      RealLlvm.Output table = RealLlvm.run(llvm.tblgen(options, "-gen-dag-isel"));
      if (table.status() == 0) {
        Oracle.assertSameTable(analysis, table.out());
      } else {
        assertSameError(analysis, "");
      }
    }
  }

  private static void assertSameError(Analysis analysis, String stderr) {
    List<String> lines =
        analysis.diagnostics().stream()
            .filter(found -> found.severity() == Severity.ERROR)
            .map(found -> analysis.program().locate(found.span()))
            .map(place -> place.file().path().getFileName() + ":" + place.line())
            .toList();
    assertThat(lines)
        .isNotEmpty()
        .hasSizeLessThanOrEqualTo(CASCADE + (int) ERROR.matcher(stderr).results().count());
    Matcher first = ERROR.matcher(stderr);
    if (first.find()) {
      assertThat(lines).contains(Path.of(first.group(1)).getFileName() + ":" + first.group(2));
    }
  }
}
