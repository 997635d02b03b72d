package dev.tdlens.server.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large backend's findings are published in stages, and none flickers. */
class StagesTest {
  private static final String MISTAKES =
      """
      def Lost : Missing;
      def : Pat<(rotr GPR:$a, GPR:$b), (ADD $a, $c)>;
      def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>;
      def : Pat<(rotl GPR:$a, GPR:$b), (ADD $b, $a)>;
      """;
  private static final String MANY =
      "foreach k = 1...5000 in def : Pat<(or GPR:$a, (i32 k)), (ADD $a, $a)>;\n";

  private TestEditor editor;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    editor = TestEditor.onDemoBackend(folder, TestEditor.MODERN);
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }

  /** How many findings each publication for a new text has, up to the one that has them all. */
  private List<Integer> publications(String text) {
    List<Integer> sizes = new ArrayList<>();
    editor.set(TestEditor.FILE, text);
    editor.diagnostics(TestEditor.FILE, found -> sizes.add(found.size()) && found.size() == 4);
    return sizes;
  }

  /** The codes in each publication for a new text, up to the first without a code. */
  private List<List<String>> publicationsUntilNo(String code, String text) {
    List<List<String>> all = new ArrayList<>();
    editor.set(TestEditor.FILE, text);
    editor.diagnostics(
        TestEditor.FILE,
        found -> {
          List<String> codes = found.stream().map(each -> each.getCode().getLeft()).toList();
          return all.add(codes) && !codes.contains(code);
        });
    return all;
  }

  @Test
  void eachStageAddsToWhatIsPublished() {
    assertThat(publications(MANY + MISTAKES)).containsExactly(1, 2, 4);
  }

  @Test
  void aSmallBackendIsAnsweredOnce() {
    assertThat(publications(MISTAKES)).containsExactly(4);
  }

  @Test
  void findingsThatOnlyMoveAreNoNews() {
    assertThat(publications(MISTAKES)).containsExactly(4);
    assertThat(publications(MANY + MISTAKES)).containsExactly(4);
  }

  @Test
  void aMendedErrorGoesAtOnceAndTheOthersStay() {
    publications(MANY + MISTAKES);
    assertThat(publicationsUntilNo("unknown-name", MANY + MISTAKES.replace(" : Missing", "")))
        .containsExactly(List.of("unbound-name", "shadowed-pattern", "shadowed-pattern"));
  }

  @Test
  void theFindingsOfLaterRulesStayWhileEarlierOnesAreShown() {
    String wrong = "def SUB : RR<\"sub\"> { let AsmString = \"sub $nothing\"; }\n";
    List<String> before =
        editor.type(MANY + wrong).stream().map(each -> each.getCode().getLeft()).toList();
    assertThat(before).isNotEmpty();
    assertThat(publicationsUntilNo("none", MANY + "def Lost : Missing;\n" + wrong).get(0))
        .containsAll(before)
        .contains("unknown-name");
  }
}
