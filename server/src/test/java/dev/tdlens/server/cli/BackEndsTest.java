package dev.tdlens.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which back ends count, tried with a fault that only those which read patterns meet. */
class BackEndsTest {
  private static final String ROOT = "set(LLVM_TARGET_DEFINITIONS Demo.td)\n";
  private static final String REGISTERS =
      "tablegen(LLVM DemoGenRegisterInfo.inc -gen-register-info)\n";
  private static final String SELECTOR = "tablegen(LLVM DemoGenDAGISel.inc\r\n\t--gen-dag-isel)\n";

  private Session session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    session = Session.in(folder).withBackend("def : Pat<(add GPR:$a, FPR:$b), (ADD $a, $b)>;\n");
  }

  private List<String> severities(String... more) {
    String line = "Demo.td --format json " + String.join(" ", more);
    return session.lint(line.trim().split(" ")).findings("severity");
  }

  @Test
  void theSelectorCountsUnlessSomethingNamesTheBackEnds() {
    assertThat(severities()).containsExactly("error");
    assertThat(severities("--gen register-info,dag-isel")).containsExactly("error");
    assertThat(severities("--gen register-info")).containsExactly("info");
    assertThat(session.lint("--gen", "register-info", "--info").out()).contains("does not run");
  }

  @Test
  void cmakeNamesThemForEachRoot() throws IOException {
    session.write("CMakeLists.txt", ROOT + REGISTERS + SELECTOR);
    assertThat(severities()).containsExactly("error");
    session.write("CMakeLists.txt", ROOT + REGISTERS + "#[[\n" + SELECTOR + "]]");
    assertThat(severities()).containsExactly("info");
    session.write("CMakeLists.txt", ROOT + REGISTERS + ROOT.replace("Demo", "${Other}") + SELECTOR);
    assertThat(severities()).containsExactly("info");
  }

  @Test
  void theSettingsOutrankCmakeAndTheOptionOutranksBoth() throws IOException {
    session.write("CMakeLists.txt", ROOT + SELECTOR);
    session.write("tdlens.json", "{\"gen\": [\"register-info\"]}");
    assertThat(severities()).containsExactly("info");
    assertThat(severities("--gen instr-info")).containsExactly("error");
    assertThat(session.run("table", "--builtin-includes", "Demo.td").err()).contains("error");
  }

  @Test
  void anErrorOfTheLanguageCountsForEveryBackEnd() throws IOException {
    session.withBackend("def X : Nowhere;");
    assertThat(severities("--gen searchable-tables")).containsExactly("error");
  }

  @Test
  void aRootWithoutATargetHasItsTablesChecked() throws IOException {
    session.write(
        "Tables.td",
        """
        include "llvm/TableGen/SearchableTable.td"
        class Row { bit Flag; }
        def First : Row;
        def Rows : GenericTable { let FilterClass = "Row"; let Fields = ["Flag"]; }
        """);
    session.write(
        "CMakeLists.txt",
        ROOT
            + SELECTOR
            + ROOT.replace("Demo", "Tables")
            + "tablegen(LLVM Tables.inc -gen-searchable-tables)");
    assertThat(session.lint("Tables.td", "--format", "json").findings("line", "severity", "code"))
        .containsExactly("3 error bad-search-table");
    assertThat(session.lint("Tables.td", "--format", "json", "--gen", "register-info").findings())
        .isEmpty();
  }

  @Test
  void aRunsOptionsComeFromCmake() throws IOException {
    session.withBackend(
        """
        def one : SDNode<"DISD::COUNT", SDTIntUnaryOp>;
        def two : SDNode<"DISD::COUNT", SDTIntBinOp>;
        """);
    session.write("CMakeLists.txt", ROOT + "tablegen(LLVM N.inc -gen-sd-node-info)");
    assertThat(severities()).isEmpty();
    session.write(
        "CMakeLists.txt", ROOT + "tablegen(LLVM N.inc -gen-sd-node-info -sdnode-namespace=DISD)");
    assertThat(severities()).containsExactly("info");
  }

  @Test
  void anUnknownBackEndIsRefused() throws IOException {
    assertThat(session.lint("--gen", "emiter").err()).contains("'emiter'", "emitter");
    session.write("tdlens.json", "{\"gen\": [\"emiter\"]}");
    assertThat(session.lint().status()).isEqualTo(ExitStatus.FAILED);
  }
}
