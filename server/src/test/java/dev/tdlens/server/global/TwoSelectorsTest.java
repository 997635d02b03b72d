package dev.tdlens.server.global;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.Compiler;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.server.cli.ExitStatus;
import dev.tdlens.server.cli.Session;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Root;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A backend whose build generates both selectors, from one root or from two. */
class TwoSelectorsTest {
  private static final String ONE_ROOT =
      """
      set(LLVM_TARGET_DEFINITIONS Demo.td)
      tablegen(LLVM DemoGenDAGISel.inc -gen-dag-isel)
      tablegen(LLVM DemoGenGlobalISel.inc -gen-global-isel)
      """;
  private static final String TWO_ROOTS =
      ONE_ROOT.replace("-gen-dag-isel)", "-gen-dag-isel)\nset(LLVM_TARGET_DEFINITIONS Wide.td)");
  private static final String DECLARATIONS =
      """
      def Few : RegisterClass<"Demo", [i32], 32, (add R0, R1)>;
      def Far : RegisterClass<"Demo", [i32], 32, (add F0)>;
      def : RegisterBank<"GPRB", [GPR]>;
      def : RegisterBank<"FPRB", [Far]>;
      def twirl : SDNode<"DemoISD::TWIRL", SDTIntBinOp>;
      class PtrValueType<int space> : ValueTypeByHwMode<[DefaultMode], [i32]> { int AddrSpace = space; }
      def p1 : PtrValueType<1>;
      def twin : SDNode<"ISD::SUB", SDTIntBinOp>;
      def SUB : RR<"sub">;
      def FSUB : Inst<(outs Far:$d), (ins Far:$a, Far:$b), "fsub $d, $a, $b">;
      """;
  private static final String TWIRLS =
      """
      def Plain : Pat<(twirl GPR:$a, GPR:$b), (SUB $a, $b)>;
      def Float : Pat<(twirl Far:$a, Far:$b), (FSUB $a, $b)>;
      """;
  private static final String WIDE = "include \"Demo.td\"\ndef : GINodeEquiv<G_ADD, twirl>;\n";

  private Session session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
  }

  private void withTwoRoots(String patterns) throws IOException {
    session.withBackend(DECLARATIONS + patterns).write("CMakeLists.txt", TWO_ROOTS);
    session.write("Wide.td", WIDE);
  }

  private List<String> findingsOf(String code, Session.Outcome outcome) {
    return outcome.findings("code", "severity", "message").stream()
        .filter(finding -> finding.startsWith(code))
        .toList();
  }

  /** The first pattern wins in SelectionDAG, by its name too. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (sub GPR:$a, GPR:$b)   | (sub Few:$a, Few:$b), (ADD $a, $b)            | warning | loses in GlobalISel too
          (sub GPR:$a, GPR:$b)   | (sub Far:$a, Far:$b), (FSUB $a, $b)           | info    | another register bank
          (sub GPR:$a, GPR:$b)   | (sub GPR:$a, (p1 GPR:$b)), (ADD $a, $b)       | info    | $b is p1 here and s32
          (sub i32:$a, i32:$b)   | (sub GPR:$a, GPR:$b), (ADD $a, $b)            | info    | tries this one first
          (sub GPR:$a, GPR:$b)   | (sub i32:$a, i32:$b), (ADD $a, $b)            | warning | loses in GlobalISel too
          (twirl GPR:$a, GPR:$b) | (twirl Far:$a, Far:$b), (FSUB $a, $b)         | warning | does not import it
          (sub GPR:$a, GPR:$b)   | (sub GPR:$a, GPR:$b), (COPY (ADD $a, $b))     | warning | does not import it
          (twin GPR:$a, GPR:$b)  | (sub GPR:$a, GPR:$b), (ADD $a, $b)            | info    | does not import the other
          """)
  void aPatternIsDeadOnlyIfItIsDeadInBoth(String winner, String loser, String severity, String why)
      throws IOException {
    session.write("CMakeLists.txt", ONE_ROOT);
    session.withBackend(
        DECLARATIONS
            + "def A : Pat<%s, (SUB $a, $b)>;\ndef B : Pat<%s>;\n".formatted(winner, loser));

    assertThat(findingsOf("shadowed-pattern", session.lintAll("Demo.td")))
        .singleElement()
        .asString()
        .contains("shadowed-pattern " + severity, why);
  }

  @Test
  void amongEqualsGlobalISelGoesByNameAndSelectionDagByPlace() throws IOException {
    session.write("CMakeLists.txt", ONE_ROOT);
    session.withBackend(
        DECLARATIONS
            + "def Z : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;\n"
            + "def A : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;\n");

    assertThat(findingsOf("shadowed-pattern", session.lintAll("Demo.td")))
        .singleElement()
        .asString()
        .contains("info", "'A'", "tries this one first");
  }

  @Test
  void whatTheWiderRootDeclaresCountsInTheSharedFile() throws IOException {
    withTwoRoots(TWIRLS + "def : Pat<(addc GPR:$a, GPR:$b), (ADD $a, $b)>;\n");

    Session.Outcome lint = session.lintAll("Test.td");
    assertThat(findingsOf("shadowed-pattern", lint)).singleElement().asString().contains(" info ");
    assertThat(findingsOf("pattern-not-imported", lint))
        .singleElement()
        .asString()
        .contains("addc");
    assertThat(lint.out()).contains("G_DEMO_ADDC", "\"file\": \"Wide.td\"");
    Session.Outcome imports = session.run("imports", "--builtin-includes", "Test.td");
    assertThat(imports.err()).contains("from Wide.td", "imports 2 of 3");
  }

  @Test
  void theWiderRootHasNoSelectionDagToLoseIn() throws IOException {
    withTwoRoots(TWIRLS.replace("def Float", "// tdlens: allow(shadowed-pattern)\ndef Float"));
    session.write("Wide.td", WIDE + "def : Pat<(twirl GPR:$a, (p1 GPR:$b)), (ADD $a, $b)>;\n");

    for (String path : List.of("Wide.td", ".")) {
      assertThat(session.lint(path, "--format", "json").findings("code"))
          .doesNotContain("shadowed-pattern", "unused-allow");
    }
  }

  @Test
  void anErrorOfGlobalISelCountsWhereItsRootIsChecked() throws IOException {
    withTwoRoots("def : Pat<(twirl GPR:$a, timm:$k), (ADDI $a, imm:$k)>;\n");

    assertThat(findingsOf("bad-import error", session.lintAll("Demo.td"))).isEmpty();
    assertThat(findingsOf("bad-import error", session.lintAll("."))).hasSize(1);
    Session.Outcome asked = session.lint("Demo.td", "--gen", "global-isel", "--format", "json");
    assertThat(findingsOf("bad-import error", asked)).hasSize(1);
    assertThat(session.run("imports", "--builtin-includes", "Demo.td").status())
        .isEqualTo(ExitStatus.FINDINGS);
  }

  @Test
  void onlyWhatIsAskedForIsImportedAndAnEditImportsOneRootAgain() throws IOException {
    String more = "def : Pat<(mul GPR:$a, GPR:$b), (ADD $a, $b)>;\n";
    withTwoRoots(TWIRLS + more);
    Sources sources = new Sources();
    Workspace workspace = new Workspace(sources, new Flags(List.of(), Set.of(), null, null, true));
    Root root = workspace.rootOf(session.folder().resolve("Demo.td"));
    Compiler compiler = new Compiler(sources);

    Analysis plain = compiler.analyse(root.options(), Monitor.NONE);
    assertThat(plain.runs()).containsEntry("fate in GlobalISel", 1).doesNotContainKey("importer");

    CompileOptions all = root.enabling(List.of("pattern-not-imported")).options();
    assertThat(compiler.analyse(all, Monitor.NONE).runs()).containsEntry("skipped imports", 2);
    Path file = session.folder().resolve("Test.td");
    sources.open(file, DECLARATIONS + TWIRLS + more.replace("ADD", "SUB"));
    assertThat(compiler.analyse(all, Monitor.NONE).runs()).containsEntry("skipped imports", 1);
  }

  @Test
  void aBackendWithoutGlobalISelImportsNothing() throws IOException {
    session.withBackend(DECLARATIONS.replaceAll("def : RegisterBank.*", "") + TWIRLS);
    Sources sources = new Sources();
    Workspace workspace = new Workspace(sources, new Flags(List.of(), Set.of(), null, null, true));
    Root root = workspace.rootOf(session.folder().resolve("Demo.td")).enabling(Rules.codes());

    Analysis analysis = new Compiler(sources).analyse(root.options(), Monitor.NONE);

    assertThat(analysis.diagnostics()).anyMatch(found -> found.code().equals("shadowed-pattern"));
    assertThat(analysis.runs()).doesNotContainKeys("importer", "importer of the root", "banks");
  }
}
