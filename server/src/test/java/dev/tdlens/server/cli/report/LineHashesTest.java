package dev.tdlens.server.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.grammar.text.SourceFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The expected values are those that github/codeql-action gives for the same texts. */
class LineHashesTest {
  private static List<String> of(String text) {
    return LineHashes.of(new SourceFile(Path.of("A.td"), text));
  }

  @Test
  void blanksAndLineEndingsPlayNoPart() {
    assertThat(of("")).containsExactly("c129715d7a2bc9a3:1");
    assertThat(of(" a\r\nb\n  \t\tc\r d"))
        .containsExactly(
            "271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1");
  }

  @Test
  void equalLinesAreCounted() {
    assertThat(of("Lorem ipsum dolor sit amet.\n".repeat(10)))
        .startsWith("a7f2ff13bc495cf2:1", "a7f2ff13bc495cf2:2");
  }
}
