package dev.tdlens.server.lsp.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrisTest {
  @ParameterizedTest
  @CsvSource({
    "file:///no/a%20b/%C3%A9.td, /no/a%20b/%C3%A9.td",
    "file:///no/a b/[é]{1}.td, /no/a%20b/%5B%C3%A9%5D%7B1%7D.td",
    "file:///no/e%CC%81.td, /no/e%CC%81.td",
    "file:///no/100%2520+a%23.td, /no/100%2520+a%23.td",
    "file://localhost/no/A.td, /no/A.td",
    "FILE:/no/A.td, /no/A.td"
  })
  void aFileIsFoundHoweverMuchTheClientEscapes(String uri, String path) {
    assertThat(new Uris().toPath(uri)).isEqualTo(Path.of(URI.create("file://" + path)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"untitled:Untitled-1", "git:/no/A.td?ref", "file:A.td", ""})
  void anyOtherDocumentIsOnNoDisk(String uri) {
    assertThat(new Uris().toPath(uri).toString()).contains("tdlens-unsaved");
  }
}
