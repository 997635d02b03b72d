package dev.tdlens.compiler.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.Flint;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.testing.MemorySources;
import dev.tdlens.compiler.testing.RealLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The examples give the tables that {@code llvm-tblgen} printed for them, which needs no LLVM. With
 * one, the recordings are checked too, and {@code -Dtdlens.record=true} writes them again.
 */
class RecordedTablesTest {
  private static final LlvmRelease RECORDED = new LlvmRelease(22);
  private static final Path EXAMPLES = Flint.EXAMPLES.resolveSibling("");
  private static final Path TABLES = Path.of("src/test/resources/tables");

  private static final Path TYPES = Flint.INCLUDES.resolve("llvm/Builtin/Types.td");
  private static final String VECTORS = "// Vectors of";
  private static final Pattern WIDE_TYPE = Pattern.compile("/\\*(MVT::\\w+)\\*/\\d+\\|128,\\d+");

  /** The examples' roots, relative to their folder. */
  static List<Path> roots() throws IOException {
    try (Stream<Path> files = Files.walk(EXAMPLES)) {
      return files
          .filter(file -> file.endsWith("Pebble.td") || file.endsWith("Flint.td"))
          .map(EXAMPLES::relativize)
          .sorted()
          .toList();
    }
  }

  /**
   * The built-in includes stand in for LLVM's here, and they have fewer value types. Spare ones
   * make the number of a vector type take two bytes, as that of the examples' v2f32 does in LLVM.
   * Such a type is then compared by its name.
   */
  @ParameterizedTest
  @MethodSource("roots")
  void theTableIsTheRecordedOne(Path example) throws IOException {
    String spare = "foreach n = 1...128 in def spare#n : ValueType<0>;\n";
    MemorySources sources =
        new MemorySources().put(TYPES, Files.readString(TYPES).replace(VECTORS, spare + VECTORS));
    Path root = EXAMPLES.resolve(example);
    CompileOptions options =
        new CompileOptions(
            root, List.of(root.resolveSibling(""), Flint.INCLUDES), Set.of(), RECORDED);
    StringBuilder listing = new StringBuilder();
    new Compiler(sources)
        .analyse(options, Monitor.NONE)
        .table(Monitor.NONE)
        .orElseThrow()
        .write(listing);

    assertThat(rowsWithNamedTypes(listing.toString()))
        .isNotEmpty()
        .containsExactlyElementsOf(rowsWithNamedTypes(Files.readString(recordingOf(example))));
  }

  @ParameterizedTest
  @MethodSource("roots")
  void theRecordingIsWhatLlvmPrints(Path example) throws IOException {
    RealLlvm llvm = RealLlvm.require();
    assumeTrue(llvm.release().equals(RECORDED), "The recordings are of another release.");
    String printed =
        RealLlvm.run(llvm.tblgen(llvm.options(EXAMPLES.resolve(example)), "-gen-dag-isel")).out();
    if (Boolean.getBoolean("tdlens.record")) {
      Files.writeString(recordingOf(example), withoutCpp(printed));
    }

    assertThat(Oracle.rows(Files.readString(recordingOf(example))))
        .isNotEmpty()
        .containsExactlyElementsOf(Oracle.rows(printed));
  }

  private static Path recordingOf(Path example) {
    return TABLES.resolve(example.getName(example.getNameCount() - 2) + ".txt");
  }

  private static List<String> rowsWithNamedTypes(String listing) {
    return Oracle.rows(WIDE_TYPE.matcher(listing).replaceAll("$1"));
  }

  private static String withoutCpp(String printed) {
    return printed
        .lines()
        .dropWhile(line -> !line.matches("/\\* *0\\*/.*"))
        .takeWhile(line -> !line.strip().equals("0"))
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
