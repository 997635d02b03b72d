package dev.tdlens.server.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that no typed client can send, written byte by byte. */
class WireTest {
  /** More than a reader buffers. */
  private static final String LONG = "x".repeat(20_000);

  private static final class Wire implements AutoCloseable {
    private final Pipe toServer = Pipe.open();
    private final Pipe toClient = Pipe.open();
    final CompletableFuture<Integer> exitStatus;

    Wire(@Nullable Long clientProcess) throws IOException {
      Workspace workspace =
          new Workspace(new Sources(), new Flags(List.of(), Set.of(), null, null, true));
      exitStatus =
          CompletableFuture.supplyAsync(
              () ->
                  TdlensServer.serve(
                      workspace,
                      "test",
                      clientProcess,
                      Channels.newInputStream(toServer.source()),
                      Channels.newOutputStream(toClient.sink())),
              work -> new Thread(work).start());
    }

    JsonObject initialize(@Nullable Long process) throws IOException {
      return ask(
          "{'id': 0, 'method': 'initialize', 'params': {'capabilities': {}, 'processId': %s}}"
              .formatted(process));
    }

    /** Sends a body, written with single quotes, and gives the next message of the server's. */
    JsonObject ask(String text) throws IOException {
      byte[] body = text.replace('\'', '"').replace("LONG", LONG).getBytes(UTF_8);
      var out = Channels.newOutputStream(toServer.sink());
      out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
      out.write(body);
      InputStream in = Channels.newInputStream(toClient.source());
      StringBuilder header = new StringBuilder();
      while (header.indexOf("\r\n\r\n") < 0) {
        header.append((char) in.read());
      }
      int length = Integer.parseInt(header.toString().replaceAll("\\D", ""));
      return JsonParser.parseString(new String(in.readNBytes(length), UTF_8)).getAsJsonObject();
    }

    void assertListening() throws IOException {
      assertThat(ask("{'id': 9, 'method': 'shutdown'}").toString())
          .contains("\"id\":9", "\"result\":null");
    }

    @Override
    public void close() throws IOException {
      toServer.sink().close();
      exitStatus.join();
      toClient.sink().close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1    | -32601 | {'id': 1, 'method': '$/unknown'}
          "a"  | -32602 | {'method': 'textDocument/hover', 'params': {'position': {'line': 1.5}, 'x': 'LONG'}, 'id': 'a'}
          1    | -32602 | {'id': 1, 'method': 'textDocument/hover', 'params': {'position': [], 'x': 'LONG'}}
          1    | -32602 | {'id': 1, 'method': 'textDocument/hover', 'params': {'textDocument': {'uri': 'untitled:a'}, 'position': null}}
          1    | -32602 | {'id': 1, 'method': 'textDocument/foldingRange', 'params': {'textDocument': {}}}
          1    | -32602 | {'id': 1, 'method': 'textDocument/inlayHint', 'params': {'textDocument': {'uri': 'untitled:a'}, 'range': {}}}
          1    | -32602 | {'id': 1, 'method': 'textDocument/codeAction', 'params': {'textDocument': {'uri': 'untitled:a'}}}
          1    | -32602 | {'id': 1, 'method': 'textDocument/rename', 'params': {'textDocument': {'uri': 'untitled:a'}, 'position': {}}}
          1    | -32602 | {'id': 1, 'method': 'workspace/symbol', 'params': {}}
          null | -32700 | {'id': 1, 'method': 'shutdown' ] 'LONG'
          null | -32700 | ``
          null | -32600 | ['LONG']
          """)
  void aBadRequestGetsItsErrorAndTheNextIsServed(String id, int code, String body)
      throws IOException {
    try (Wire wire = new Wire(null)) {
      wire.initialize(null);
      JsonObject answer = wire.ask(body);

      assertThat(answer.get("id").toString()).isEqualTo(id);
      assertThat(answer.getAsJsonObject("error").get("code").getAsInt()).isEqualTo(code);
      wire.assertListening();
    }
  }

  @Test
  void aBadNotificationIsLoggedAndTheNextMessageIsServed() throws IOException {
    try (Wire wire = new Wire(null)) {
      wire.initialize(null);
      JsonObject logged =
          wire.ask(
              "{'method': 'textDocument/didOpen', 'params': {'textDocument':"
                  + " {'uri': 'untitled:a', 'version': 1.5, 'text': 'LONG'}}}");

      assertThat(logged.toString()).contains("window/logMessage", "\"type\":1", "didOpen");
      wire.assertListening();
    }
  }

  @Test
  void workspaceFoldersAreAdvertised() throws IOException {
    try (Wire wire = new Wire(null)) {
      assertThat(wire.initialize(null).toString())
          .contains("\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theServerEndsWithItsClientsProcess(boolean onCommandLine) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process client =
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Idle.class.getName())
            .start();
    try (Wire wire = new Wire(onCommandLine ? client.pid() : null)) {
      wire.initialize(onCommandLine ? null : client.pid());
      assertThat(wire.exitStatus).isNotDone();

      client.destroy();
      assertThat(wire.exitStatus.join()).isEqualTo(1);
    } finally {
      client.destroy();
    }
  }

  /** A process that stands in for an editor, and does nothing until it is ended. */
  static final class Idle {
    private Idle() {}

    public static void main(String[] arguments) throws IOException {
      System.in.readAllBytes();
    }
  }
}
