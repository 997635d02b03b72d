package dev.tdlens.server.lsp.protocol;

import dev.tdlens.server.lsp.session.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkDoneProgressNotification;
import org.eclipse.lsp4j.WorkDoneProgressReport;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;

/** Shows a root's work as progress once it has gone on for a while. One thread uses it. */
@SuppressWarnings("FutureReturnValueIgnored") // A bar that the client refuses is just not shown.
final class ProgressBars {
  private static final Duration QUIET = Duration.ofMillis(400);

  private static final class Bar {
    final Either<String, Integer> token = Either.forLeft("tdlens-" + UUID.randomUUID());
    String phase = "";
    boolean begun;
  }

  private final LanguageClient client;
  private final ScheduledExecutorService thread;
  private final Map<Path, Bar> bars = new HashMap<>();

  ProgressBars(LanguageClient client, ScheduledExecutorService thread) {
    this.client = client;
    this.thread = thread;
  }

  void update(Status status) {
    Path root = status.root().path();
    if (status.state() != Status.State.WORKING) {
      Bar ended = bars.remove(root);
      if (ended != null && ended.begun) {
        send(ended, new WorkDoneProgressEnd());
      }
      return;
    }
    Bar bar = bars.computeIfAbsent(root, this::schedule);
    bar.phase = status.detail();
    if (bar.begun) {
      WorkDoneProgressReport report = new WorkDoneProgressReport();
      report.setMessage(bar.phase);
      send(bar, report);
    }
  }

  private Bar schedule(Path root) {
    Bar bar = new Bar();
    thread.schedule(() -> create(root, bar), QUIET.toMillis(), TimeUnit.MILLISECONDS);
    return bar;
  }

  private void create(Path root, Bar bar) {
    if (bars.get(root) == bar) {
      client
          .createProgress(new WorkDoneProgressCreateParams(bar.token))
          .thenRunAsync(() -> begin(root, bar), thread);
    }
  }

  private void begin(Path root, Bar bar) {
    WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
    begin.setTitle(String.valueOf(root.getFileName()));
    begin.setMessage(bar.phase);
    send(bar, begin);
    bar.begun = true;
    if (bars.get(root) != bar) {
      send(bar, new WorkDoneProgressEnd());
    }
  }

  private void send(Bar bar, WorkDoneProgressNotification value) {
    client.notifyProgress(new ProgressParams(bar.token, Either.forLeft(value)));
  }
}
