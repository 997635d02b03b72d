package dev.tdlens.server.lsp;

import dev.tdlens.server.lsp.protocol.RootStatus;
import dev.tdlens.server.lsp.protocol.TdlensClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;

/** A client that keeps what the server sends, for a test to wait on. */
final class RecordingClient implements TdlensClient {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final List<Object> received = new ArrayList<>();

  private synchronized void record(Object message) {
    received.add(message);
    notifyAll();
  }

  /** Takes the first message that passes a test, with all earlier ones that are alike. */
  synchronized <T> T await(Class<T> type, Predicate<T> alike, Predicate<T> wanted) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    List<T> passed = new ArrayList<>();
    while (System.nanoTime() < deadline) {
      for (T message : all(type).stream().filter(alike).toList()) {
        received.remove(message);
        if (wanted.test(message)) {
          return message;
        }
        passed.add(message);
      }
      try {
        wait(100);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
    throw new AssertionError(
        "No fitting " + type.getSimpleName() + " came. Others: " + passed + received);
  }

  <T> T await(Class<T> type, Predicate<T> wanted) {
    return await(type, any -> true, wanted);
  }

  synchronized void forget() {
    received.clear();
  }

  synchronized <T> List<T> all(Class<T> type) {
    return received.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public void statusChanged(RootStatus status) {
    record(status);
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
    record(diagnostics);
  }

  @Override
  public void showMessage(MessageParams message) {
    record(message);
  }

  @Override
  public void logMessage(MessageParams message) {
    record(message);
  }

  @Override
  public void notifyProgress(ProgressParams progress) {
    record(progress);
  }

  @Override
  public void telemetryEvent(Object event) {
    record(event);
  }

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
    return answer(request, new MessageActionItem());
  }

  @Override
  public CompletableFuture<ShowDocumentResult> showDocument(ShowDocumentParams request) {
    return answer(request, new ShowDocumentResult(true));
  }

  @Override
  public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams request) {
    return answer(request, new ApplyWorkspaceEditResponse(true));
  }

  @Override
  public CompletableFuture<Void> createProgress(WorkDoneProgressCreateParams request) {
    record(request);
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> registerCapability(RegistrationParams request) {
    record(request);
    return CompletableFuture.completedFuture(null);
  }

  private <T> CompletableFuture<T> answer(Object request, T result) {
    record(request);
    return CompletableFuture.completedFuture(result);
  }
}
