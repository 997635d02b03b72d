package dev.tdlens.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.Interim;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.RandomEdits;
import dev.tdlens.compiler.thread.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** A fork equals a cold analysis, costs an edit, and leaves its original as it was. */
class ForksTest {
  private static final Path ROOT = Backends.OPTIONS.root();
  private static final String PATTERN = "def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>;\n";

  private final MemorySources sources = new MemorySources();
  private final Compiler compiler = new Compiler(sources);

  private Analysis analyse(String text) {
    sources.put(ROOT, text);
    return compiler.analyse(Backends.OPTIONS, Monitor.NONE);
  }

  private static String cold(SourceProvider files, CompileOptions options) {
    return Backends.describe(new Compiler(files).analyse(options, Monitor.NONE));
  }

  private static Map<Path, String> textsOf(MemorySources files) {
    return files.list(MemorySources.FOLDER).stream()
        .collect(Collectors.toMap(path -> path, path -> files.read(path).orElseThrow().text()));
  }

  private static List<Object> work(Analysis analysis) {
    return List.of(analysis.evaluation().statementsRun(), analysis.runs());
  }

  private static <T> CompletableFuture<T> onNewThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(
        work, run -> Workers.threads("fork").newThread(run).start());
  }

  /** A second compiler follows the same edits and is never forked. */
  @Property(tries = 10, seed = "12", shrinking = ShrinkingMode.OFF)
  void forksOfAnyEarlierAnalysisRunBesideTheNextEdit(@ForAll long seed) {
    Backends backends = new Backends(seed);
    RandomEdits edits = new RandomEdits(seed, backends.statements(14), backends::statement);
    Random random = new Random(seed);
    MemorySources files = new MemorySources();
    Compiler forked = new Compiler(files);
    Compiler undisturbed = new Compiler(files);
    List<Analysis> analyses = new ArrayList<>();
    List<String> descriptions = new ArrayList<>();
    for (int round = 0; round < 8; round++) {
      List<CompletableFuture<Analysis>> forks = new ArrayList<>();
      for (int i = 0; i < Math.min(round, 2); i++, edits.edit()) {
        MemorySources other = new MemorySources();
        edits.save(other);
        Map<Path, String> texts = textsOf(other);
        Analysis original = analyses.get(i == 0 ? round - 1 : random.nextInt(round));
        forks.add(onNewThread(() -> original.withTexts(texts, Monitor.NONE)));
      }
      edits.save(files);
      Analysis edited = forked.analyse(Backends.OPTIONS, Monitor.NONE);
      Analysis expected = undisturbed.analyse(Backends.OPTIONS, Monitor.NONE);
      assertThat(work(edited)).isEqualTo(work(expected));
      analyses.add(edited);
      descriptions.add(Backends.describe(expected));
      for (CompletableFuture<Analysis> fork : forks) {
        assertThat(Backends.describe(fork.join()))
            .isEqualTo(cold(fork.join().files(), Backends.OPTIONS));
      }
    }
    assertThat(analyses.stream().map(Backends::describe)).containsExactlyElementsOf(descriptions);
  }

  @Test
  void eachForkDoesTheWorkOfTheSameEdit() {
    String text = String.join("\n", new Backends(1).statements(30)) + "\n";
    Analysis original = analyse(text);
    Analysis first = original.withTexts(Map.of(ROOT, text + PATTERN), Monitor.NONE);
    original.withTexts(Map.of(ROOT, ""), Monitor.NONE);
    Analysis second = original.withTexts(Map.of(ROOT, text + PATTERN), Monitor.NONE);
    Analysis edited = analyse(text + PATTERN);
    assertThat(edited.evaluation().statementsRun()).isEqualTo(1);
    assertThat(edited.runs()).containsEntry("compiled def", 1).containsEntry("rivalry", 1);
    assertThat(List.of(work(first), work(second))).containsOnly(work(edited));
  }

  @Test
  void aForkReadsTheFilesAsItsOriginalDid() {
    sources.put("part.td", PATTERN);
    String text = Backends.plain() + "include \"part.td\"\n";
    Analysis original = analyse(text);
    sources.put("part.td", "broken");
    assertThat(Backends.describe(original.withTexts(Map.of(ROOT, text + "\n"), Monitor.NONE)))
        .isEqualTo(Backends.describe(original));
  }

  @Test
  void aSecondRootAndOtherMacrosRunOnlyTheirOwnStatements() {
    sources.put("wider.td", "include \"root.td\"\n" + PATTERN);
    Analysis original = analyse(Backends.plain() + "#ifdef MORE\n" + PATTERN + "#endif\n");
    CompileOptions own = original.options();
    for (CompileOptions options :
        List.of(
            new CompileOptions(
                ROOT.resolveSibling("wider.td"), own.includeDirs(), Set.of(), own.release()),
            new CompileOptions(ROOT, own.includeDirs(), Set.of("MORE"), own.release()))) {
      Analysis fork = original.fork(original.files()).analyse(options, Monitor.NONE);
      assertThat(fork.evaluation().statementsRun()).isEqualTo(1);
      assertThat(fork.runs()).containsEntry("compiled def", 1);
      assertThat(Backends.describe(fork)).isEqualTo(cold(sources, options));
    }
  }

  @Test
  void eachStageAddsToTheOneBefore() {
    sources.put(
        ROOT,
        Backends.plain()
            + "def Lost : Missing;\n"
            + PATTERN.replace("$b)>", "$c)>")
            + PATTERN
            + PATTERN);
    List<Interim> stages = new ArrayList<>();
    List<Diagnostic> all =
        compiler.analyse(Backends.OPTIONS, Monitor.NONE, stages::add).diagnostics();
    assertThat(all)
        .extracting(Diagnostic::code)
        .startsWith("unknown-name", "unbound-name")
        .contains("duplicate-pattern");
    assertThat(stages).extracting(Interim::stage).containsExactly(Interim.Stage.values());
    assertThat(stages)
        .extracting(stage -> stage.found().get())
        .containsExactly(List.of(), all.subList(0, 1), all.subList(0, 2), all);
  }
}
