package dev.tdlens.grammar.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.grammar.cpp.CppOutline;
import dev.tdlens.grammar.parse.ParsedFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectiveCommentTest {
  private static List<String> shown(List<DirectiveComment> comments) {
    return comments.stream()
        .map(each -> each.name() + "|" + each.argument().text() + "|" + each.comment().text())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void onlyLineCommentsInActiveTableGenCount(String ending) {
    String text =
        """
        // tdlens: means((add $a, (not $b))) and a remark
        def A; // FIXME //tdlens:allow(late)
        def B { string S = "// tdlens: allow(string)"; code C = [{ // tdlens: allow(code)
        }]; }
        /* /* */
        // tdlens: allow(block)
        */
        // def C; // tdlens: allow(commented-out)
        // tdlens: allow(unclosed
        #ifdef OFF
        // tdlens: allow(inactive)
        #else
        \t/// tdlens: allow(active)
        #endif
        """;
    SourceFile file = new SourceFile(Path.of("A.td"), text.replace("\n", ending));

    assertThat(shown(ParsedFile.parse(file).directiveComments()))
        .containsExactly(
            "means|(add $a, (not $b))|// tdlens: means((add $a, (not $b))) and a remark",
            "allow|late|//tdlens:allow(late)",
            "allow|active|/// tdlens: allow(active)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void onlyLineCommentsInActiveCppCount(String ending) {
    String text =
        """
        const char *S = "// tdlens: allow(string)"; // tdlens: allow(real)
        /* // tdlens: allow(block) */
        #if 0
        // tdlens: allow(inactive)
        #endif
        """;
    SourceFile file = new SourceFile(Path.of("A.cpp"), text.replace("\n", ending));

    assertThat(shown(CppOutline.of(file).code().directiveComments()))
        .containsExactly("allow|real|// tdlens: allow(real)");
  }
}
