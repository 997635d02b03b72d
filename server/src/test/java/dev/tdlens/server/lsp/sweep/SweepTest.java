package dev.tdlens.server.lsp.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.server.lsp.TdlensServer;
import dev.tdlens.server.workspace.Flags;
import dev.tdlens.server.workspace.Sources;
import dev.tdlens.server.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** The sweep in small, with the server in this process. */
class SweepTest {
  @Test
  void theExampleBackendGetsRightAnswersEverywhere() throws IOException, InterruptedException {
    Tally tally = sweep(Path.of("../examples/pebble"), 150);

    assertThat(tally.faults()).isEmpty();
    assertThat(tally.requests()).contains("hover", "rename", "subtypes", "tdlens/select");
    assertThat(tally.shareOf(Sweep.DEFINED)).isEqualTo(1);
    assertThat(tally.shareOf(Sweep.COMPLETED)).isEqualTo(1);
    assertThat(tally.shareOf(Sweep.DEFINED_HALF_TYPED)).isEqualTo(1);
    assertThat(tally.shareOf(Sweep.COMPLETED_HALF_TYPED)).isEqualTo(1);
  }

  private static Tally sweep(Path folder, int positions) throws IOException, InterruptedException {
    Pipe toServer = Pipe.open();
    Pipe toClient = Pipe.open();
    ExecutorService threads = Executors.newCachedThreadPool();
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(
            () ->
                TdlensServer.serve(
                    new Workspace(new Sources(), Flags.NONE),
                    "test",
                    null,
                    Channels.newInputStream(toServer.source()),
                    Channels.newOutputStream(toClient.sink())),
            threads);
    Tally tally = new Tally();
    try (InputStream in = Channels.newInputStream(toClient.source());
        OutputStream out = Channels.newOutputStream(toServer.sink())) {
      new Sweep(new Client(in, out, threads, tally), tally, 1).run(folder, positions);
      assertThat(status.join()).isZero();
      toClient.sink().close();
    } finally {
      threads.shutdown();
    }
    return tally;
  }
}
