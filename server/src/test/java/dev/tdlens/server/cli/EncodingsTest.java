package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are not UTF-8. */
class EncodingsTest {
  @Test
  void aStringKeepsItsBytes(@TempDir Path folder) throws IOException {
    String source = "def a { string S = \"é\"; int N = !size(S); bit Same = !eq(S, \"è\"); }";
    Files.write(folder.resolve("A.td"), source.getBytes(ISO_8859_1));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (Writer out = new VerbatimWriter(printed)) {
      out.write(Session.in(folder).run("records", "A.td").out());
    }
    assertThat(printed.toString(ISO_8859_1))
        .isEqualTo("def a {\n  string S = \"é\";\n  int N = 1;\n  bit Same = 0;\n}\n");
  }

  @Test
  void aStrayByteOutsideAStringIsNamed(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("A.td"), "def café;".getBytes(ISO_8859_1));
    assertThat(Session.in(folder).lint("A.td").out()).contains("The byte 0xE9 is not UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false", "UTF-16BE, false"})
  void aUtf16FileGetsOneErrorAndIsLeftAlone(String charset, boolean marked, @TempDir Path folder)
      throws IOException {
    Session session = Session.in(folder).withBackend("include \"Wide.td\"\ndef b : Wide;\n");
    byte[] wide = ((marked ? "\uFEFF" : "") + "class Wide;\n").getBytes(Charset.forName(charset));
    Files.write(folder.resolve("Wide.td"), wide);
    Files.write(folder.resolve("Alone.td"), wide);
    assertThat(session.lint("Demo.td", "--fix", "--format", "json").findings("code", "file"))
        .containsExactly("not-utf8 Wide.td");
    assertThat(session.lint("Alone.td").out()).containsOnlyOnce("error: This file is not UTF-8");
    assertThat(folder.resolve("Wide.td")).hasBinaryContent(wide);
  }
}
