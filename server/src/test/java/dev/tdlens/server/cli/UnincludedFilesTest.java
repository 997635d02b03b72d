package dev.tdlens.server.cli;

import static dev.tdlens.compiler.check.WorkspacePages.FILE_NOT_INCLUDED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnincludedFilesTest {
  private static final String PATTERN = FILE_NOT_INCLUDED.bad().tablegen();

  private Session session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    session = Session.in(folder);
  }

  private List<String> findings(String path) {
    return session.lintAll(path).findings("file", "severity", "code");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "Extension.td"})
  void aPartOfABackendGetsOneFindingUntilItIsIncluded(String path) throws IOException {
    session.withBackend("").write("Extension.td", PATTERN + "def SUB : RR<\"sub\">;\n");

    assertThat(findings(path)).containsExactly("Extension.td warning file-not-included");
    assertThat(session.lint(path).out()).contains("Nothing includes", "Include it from Demo.td");
    session.withBackend(FILE_NOT_INCLUDED.good().tablegen());
    assertThat(findings(path)).isEmpty();
  }

  @Test
  void whatItIncludesItselfAddsNoFinding() throws IOException {
    session.withBackend("").write("Extension.td", "include \"Formats.td\"\n" + PATTERN);
    session.write("Formats.td", "class Format<RegisterClass c>;\n");

    assertThat(findings(".")).containsExactly("Extension.td warning file-not-included");
  }

  @Test
  void itNeedsNoBackendNearbyAndKeepsItsSyntaxErrors() throws IOException {
    session.write("Extension.td", PATTERN + "def ;;(");

    assertThat(session.lintAll(".").findings("code"))
        .contains("file-not-included", "syntax-error")
        .doesNotContain("unknown-name");
  }

  @Test
  void itCanBeAllowed() throws IOException {
    session
        .withBackend("")
        .write("Extension.td", "// tdlens: allow(file-not-included)\n" + PATTERN);

    assertThat(findings(".")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "def X : Nowhere;",
        "class C { int add = 1; } def X : Nowhere;",
        "include \"Missing.td\"\ndef X : Instruction;",
        "include \"llvm/Target/Target.td\"\ndef X : RR<\"x\">;"
      })
  void aFileThatIsMerelyBrokenKeepsItsErrors(String text) throws IOException {
    session.withBackend("").write("Broken.td", text);

    assertThat(findings("Broken.td")).isNotEmpty().allMatch(finding -> finding.contains(" error "));
  }

  @Test
  void anIncludeOfLlvmsThatNeedsAnotherHasNoErrors() throws IOException {
    session.write("include/llvm/Target/Target.td", "class Instruction; def G_ADD : Instruction;");
    session.write("include/llvm/Target/GlobalISel/Combine.td", "defvar ops = [G_ADD, G_ADD];");

    assertThat(
            session
                .run("lint", "--format", "json", "include/llvm/Target/GlobalISel/Combine.td")
                .findings("severity", "code"))
        .containsExactly("info file-not-included");
  }
}
