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

/** Errors are published before the rules' findings only where nothing flickers. */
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

  @Test
  void aLongAnalysisOnlyAddsToWhatItHasPublished() {
    assertThat(publications(MANY + MISTAKES)).containsExactly(1, 2, 4);
  }

  @Test
  void anOrdinaryEditIsAnsweredOnce() {
    assertThat(editor.type(MANY)).isEmpty();
    assertThat(publications(MANY + MISTAKES)).containsExactly(4);
  }

  @Test
  void findingsOnShowStayUntilALongAnalysisEnds() {
    assertThat(publications(MISTAKES)).containsExactly(4);
    assertThat(publications(MANY + MISTAKES)).containsExactly(4);
  }
}
