package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The index of LLVM's intrinsics saves work, and changes no result. */
class IncludeCacheTest {
  private static final String OF_A =
      """
      class OfA : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
      def int_a_first : OfA;
      include "llvm/IR/IntrinsicsAMore.td"
      """;

  private static final String OF_B =
      """
      class Tagged { int Tag = 1; }
      def int_b_only : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>, Tagged;
      """;

  private Session session;

  /** The built-in includes, with the intrinsics of two targets. */
  @BeforeEach
  void writeIncludes(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
    Path builtIn = Path.of("src/main/resources/dev/tdlens/server/workspace/builtin");
    try (Stream<Path> files = Files.walk(builtIn)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String text = Files.readString(file).replace("Builtin/Intrinsics.td", "IR/Intrinsics.td");
        session.write("include/" + builtIn.relativize(file), text);
      }
    }
    session.write(
        "include/llvm/IR/Intrinsics.td",
        session.read("include/llvm/Builtin/Intrinsics.td")
            + "include \"llvm/IR/IntrinsicsA.td\"\ninclude \"llvm/IR/IntrinsicsB.td\"\n");
    session.write("include/llvm/IR/IntrinsicsA.td", OF_A);
    session.write("include/llvm/IR/IntrinsicsAMore.td", "def int_a_more : OfA;\n");
    session.write("include/llvm/IR/IntrinsicsB.td", OF_B);
    session.withBackend("");
    lint("--cache=cache");
  }

  private Session.Outcome lint(String cache) {
    return session.run(
        "lint", "-Iinclude", "--format=json", "--gen=dag-isel,searchable-tables", cache, "Demo.td");
  }

  private Path cacheFile() throws IOException {
    try (Stream<Path> files = Files.list(session.folder().resolve("cache"))) {
      return files.findFirst().orElseThrow();
    }
  }

  /** The files of intrinsics that a lint reads. */
  private List<String> filesRead() {
    Sources sources = new Sources();
    Flags flags =
        new Flags(List.of(session.folder().resolve("include")), Set.of(), null, null, false);
    Root root = new Workspace(sources, flags).rootOf(session.folder().resolve("Demo.td"));
    return new LintCompilers(sources, Optional.of(session.folder().resolve("cache")))
        .analyse(root.options(), Monitor.NONE).program().files().stream()
            .map(file -> String.valueOf(file.path().getFileName()))
            .filter(name -> name.matches("Intrinsics.+\\.td"))
            .map(name -> name.replaceAll("Intrinsics|\\.td", ""))
            .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''        | // no intrinsic
          A AMore   | def : Pat<(int_a_more GPR:$a), (ADD $a, $a)>;
          B         | def : Pat<(!cast<Intrinsic>("int_" # "b_only") GPR:$a), (ADD $a, $a)>;
          B         | if !exists<Intrinsic>("int_b_only") then def : Pat<(add GPR:$a, 1), (ADD $a, $b)>;
          B         | def T : GenericTable { let FilterClass = "Tagged"; let Fields = ["Lost"]; }
          A AMore B | def int_b_only;
          A AMore B | def : Pat<(int_a_moer GPR:$a), (ADD $a, $a)>;
          A AMore B | def T : GenericTable { let FilterClass = "Intrinsic"; let Fields = ["Tag"]; }
          """)
  void readsJustWhatIsAskedFor(String files, String text) throws IOException {
    session.withBackend("include \"llvm/TableGen/SearchableTable.td\"\n" + text + "\n");

    assertThat(String.join(" ", filesRead())).isEqualTo(files);
    assertThat(lint("--cache=cache")).isEqualTo(lint("--no-cache"));
  }

  @Test
  void readsAllAfterAStatementOfTheBackend() throws IOException {
    session.write("Demo.td", "def Early;\n" + session.read("Demo.td"));
    assertThat(filesRead()).containsExactly("A", "AMore", "B");
  }

  @Test
  void seesAMistakeInAnIncludeThatNothingUses() throws IOException {
    session.write("include/llvm/IR/IntrinsicsAMore.td", "def int_a_more : OfZ;\n");
    for (int run = 0; run < 2; run++) {
      assertThat(lint("--cache=cache").findings("code")).contains("unknown-name");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 40, 200})
  void replacesAFileThatIsCutOrDamaged(int place) throws IOException {
    byte[] whole = Files.readAllBytes(cacheFile());
    byte[] damaged = whole.clone();
    damaged[place] ^= 1;
    for (byte[] content : List.of(Arrays.copyOf(whole, place), damaged)) {
      Files.write(cacheFile(), content);
      assertThat(lint("--cache=cache")).isEqualTo(lint("--no-cache"));
      assertThat(cacheFile()).hasBinaryContent(whole);
    }
  }

  @Test
  void doesWithoutAFolderThatCannotBeMade() {
    assertThat(lint("--cache=Demo.td/cache")).isEqualTo(lint("--no-cache"));
  }
}
