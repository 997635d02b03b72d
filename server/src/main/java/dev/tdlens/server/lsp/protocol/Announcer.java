package dev.tdlens.server.lsp.protocol;

import dev.tdlens.server.lsp.session.SessionListener;
import dev.tdlens.server.lsp.session.Status;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;

/** Tells the client what the session does, as far as the client can hear it. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on the client's answers.
public final class Announcer implements SessionListener {
  private final TdlensClient client;
  private final Editor editor;
  private final Executor outbox;
  private final Diagnostics diagnostics;
  private final ProgressBars progress;
  private final Set<String> told = new HashSet<>();

  public Announcer(TdlensClient client, Editor editor, ScheduledExecutorService outbox) {
    this.client = client;
    this.editor = editor;
    this.outbox = outbox;
    this.diagnostics = new Diagnostics(client, editor);
    this.progress = new ProgressBars(client, outbox);
  }

  @Override
  public void findingsChanged(Map<Path, FileFindings> files, Set<Path> pending) {
    outbox.execute(() -> diagnostics.publish(files, pending));
  }

  @Override
  public void statusChanged(Status status) {
    outbox.execute(() -> announce(status));
  }

  private void announce(Status status) {
    if (editor.can(ClientAbility.PROGRESS)) {
      progress.update(status);
    }
    if (editor.can(ClientAbility.PANELS)) {
      client.statusChanged(RootStatus.of(status, editor.uris()));
    }
  }

  @Override
  public void answersChanged() {
    outbox.execute(
        () -> {
          refresh(ClientAbility.REFRESH_TOKENS, client::refreshSemanticTokens);
          refresh(ClientAbility.REFRESH_LENSES, client::refreshCodeLenses);
          refresh(ClientAbility.REFRESH_HINTS, client::refreshInlayHints);
        });
  }

  private void refresh(ClientAbility ability, Runnable request) {
    if (editor.can(ability)) {
      request.run();
    }
  }

  @Override
  public void note(String message) {
    outbox.execute(() -> showOnce(MessageType.Info, message));
  }

  @Override
  public void failed(String task, Throwable cause) {
    String message =
        cause instanceof OutOfMemoryError
            ? "tdlens ran out of memory while " + task + ". Give Java a larger heap with -Xmx."
            : "tdlens failed while "
                + task
                + ". This is a fault in tdlens; its log has the details.";
    StringWriter details = new StringWriter();
    cause.printStackTrace(new PrintWriter(details));
    outbox.execute(
        () -> {
          client.logMessage(new MessageParams(MessageType.Error, details.toString()));
          showOnce(MessageType.Error, message);
        });
  }

  private void showOnce(MessageType type, String message) {
    if (told.add(message)) {
      client.showMessage(new MessageParams(type, message));
    }
  }
}
