package dev.tdlens.compiler.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.grammar.syntax.BodyItem;
import dev.tdlens.grammar.syntax.Statement;
import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProgramLoaderTest {
  private static final Path FOLDER = Path.of("/src").toAbsolutePath();

  private final Map<Path, SourceFile> files = new HashMap<>();
  private final SourceProvider sources =
      new SourceProvider() {
        @Override
        public Optional<SourceFile> read(Path path) {
          return Optional.ofNullable(files.get(path));
        }

        @Override
        public List<Path> list(Path folder) {
          return List.of();
        }
      };
  private final ParseCache cache = new ParseCache();
  private final ProgramLoader loader = new ProgramLoader(cache);

  private void write(String name, String text) {
    files.put(FOLDER.resolve(name), new SourceFile(FOLDER.resolve(name), text));
  }

  private Program load(ProgramLoader loader, String root, String... macros) {
    List<Path> folders = List.of(FOLDER.resolve("inc"));
    return loader.load(
        sources,
        new CompileOptions(FOLDER.resolve(root), folders, Set.of(macros), LlvmRelease.BUILT_IN),
        Monitor.NONE);
  }

  private static List<Statement> statements(Program program, String file, int occurrence) {
    return program.partsOf(FOLDER.resolve(file)).get(occurrence).statements();
  }

  @Test
  void macrosFlowThroughIncludesInOrder() {
    write("root.td", "#define A\ninclude \"a.td\"\n#ifdef B\ndef b;\n#endif\n");
    write("inc/a.td", "#ifdef A\n#ifndef OFF\n#define B\n#endif\n#endif\n");

    assertThat(load(loader, "root.td").root().statements()).hasSize(2);
    assertThat(load(loader, "root.td", "OFF").root().statements()).hasSize(1);
    assertThat(load(loader, "root.td").partsOf(FOLDER.resolve("inc/a.td"))).hasSize(1);
  }

  @Test
  void includeFoldersComeBeforeTheRootsFolder() {
    write("root.td", "include \"a.td\"");
    write("a.td", "");
    write("inc/a.td", "");

    assertThat(load(loader, "root.td").files())
        .extracting(SourceFile::path)
        .containsExactly(FOLDER.resolve("root.td"), FOLDER.resolve("inc/a.td"));
  }

  @Test
  void missingIncludeNamesTheFolders() {
    write("root.td", "include \"a.td\"\ndef a;");
    Program program = load(loader, "root.td");
    Diagnostic error = program.diagnostics().get(0);

    assertThat(error.code()).isEqualTo("missing-include");
    assertThat(error.message()).contains(FOLDER.resolve("inc") + ", " + FOLDER + ".");
    assertThat(program.locate(error.span()).text()).isEqualTo("\"a.td\"");

    write("a.td", "");
    assertThat(load(loader, "root.td").diagnostics()).isEmpty();
  }

  @Test
  void cycleIsReportedUnlessGuarded() {
    write("root.td", "include \"a.td\"");
    write("a.td", "include \"root.td\"");
    assertThat(load(loader, "root.td").diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("This include never ends: root.td includes a.td includes root.td.");

    write("a.td", "#ifndef A\n#define A\ninclude \"root.td\"\n#endif\n");
    assertThat(load(loader, "root.td").diagnostics()).isEmpty();
  }

  @Test
  void doublingIncludesMeetTheLimit() {
    for (int i = 0; i < 40; i++) {
      write(i + ".td", ("include \"" + (i + 1) + ".td\"\n").repeat(2));
    }
    write("40.td", "");

    assertThat(load(loader, "0.td").diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("This passes the limit of 10000 inclusions.");
  }

  @Test
  void fileIncludedInBodyHoldsBodyItems() {
    write("root.td", "def a { include \"fields.td\" }");
    write("fields.td", "int x;");
    for (int round = 0; round < 2; round++) {
      Program program = load(loader, "root.td");
      List<BodyItem> body = ((Statement.DefDecl) program.root().statements().get(0)).body();
      Program.Part fields =
          Objects.requireNonNull(program.root().included((Statement.Include) body.get(0)));

      assertThat(program.diagnostics()).isEmpty();
      assertThat(program.locate(fields.bodyItems().get(0).span()).text()).isEqualTo("int x;");
    }
  }

  @Test
  void eachInclusionHasItsOwnStableStatements() {
    write("root.td", "include \"a.td\" include \"a.td\"");
    write("a.td", "def : C;");
    Program first = load(loader, "root.td");
    write("a.td", "\ndef : C;");
    Program second = load(loader, "root.td");
    Statement moved = statements(second, "a.td", 1).get(0);

    assertThat(moved).isSameAs(statements(first, "a.td", 1).get(0));
    assertThat(moved).isNotEqualTo(statements(second, "a.td", 0).get(0));
    assertThat(first.locate(moved.span()).line()).isEqualTo(1);
    assertThat(second.locate(moved.span()).line()).isEqualTo(2);
  }

  @Test
  void rootsShareTheParsesOfCommonFiles() {
    write("one.td", "include \"a.td\"");
    write("two.td", "include \"a.td\"");
    write("a.td", "def a;");
    Program one = load(loader, "one.td");
    Program two = load(new ProgramLoader(cache), "two.td");

    assertThat(statements(two, "a.td", 0)).isSameAs(statements(one, "a.td", 0));
  }
}
