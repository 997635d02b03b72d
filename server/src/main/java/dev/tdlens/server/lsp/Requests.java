package dev.tdlens.server.lsp;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.lsp.navigation.CppLinks;
import dev.tdlens.server.lsp.navigation.CppWord;
import dev.tdlens.server.lsp.protocol.ClientAbility;
import dev.tdlens.server.lsp.protocol.Editor;
import dev.tdlens.server.lsp.protocol.Ranges;
import dev.tdlens.server.lsp.protocol.Refusal;
import dev.tdlens.server.lsp.session.Document;
import dev.tdlens.server.lsp.session.Session;
import dev.tdlens.server.lsp.session.Snapshot;
import dev.tdlens.server.lsp.session.Threads;
import dev.tdlens.server.workspace.CppFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.eclipse.lsp4j.jsonrpc.CompletableFutures;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Takes requests off the thread that reads them. A fault fails one request and nothing else, and
 * nothing is served before the handshake or after the shutdown.
 */
final class Requests {
  /** Answers from a snapshot. */
  interface Query<T> {
    @Nullable T answer(Editor editor, Snapshot snapshot);
  }

  /** Answers for an offset of the snapshot's file. */
  interface PositionQuery<T> {
    @Nullable T answer(Editor editor, Snapshot snapshot, int offset);
  }

  /** One of the ways in which a session gives a snapshot. */
  private interface Source {
    Optional<Snapshot> snapshot(Session session, Path file, Monitor monitor);
  }

  private final Threads threads;
  private volatile @Nullable Connection connection;
  private volatile boolean stopped;

  Requests(Threads threads) {
    this.threads = threads;
  }

  CompletableFuture<Void> start(Connection opened) {
    if (connection != null) {
      return refuse(ResponseErrorCode.InvalidRequest, "The server is already initialized.");
    }
    connection = opened;
    return CompletableFuture.completedFuture(null);
  }

  CompletableFuture<Object> stop() {
    return ifOpen(
        open -> {
          stopped = true;
          return CompletableFuture.completedFuture(null);
        });
  }

  /** Ends the work in the background. */
  void close() {
    Optional.ofNullable(connection).ifPresent(open -> open.session().stop());
  }

  boolean isStopped() {
    return stopped;
  }

  /** Handles a notification at once, so that later requests see its effect. */
  void notified(Consumer<Connection> handler) {
    Connection open = connection;
    if (open != null && !stopped) {
      try {
        handler.accept(open);
      } catch (RuntimeException | VirtualMachineError fault) {
        open.listener().failed("taking in a change", fault);
      }
    }
  }

  <T> CompletableFuture<T> run(Function<Connection, T> work) {
    return submit(threads.requests, (open, cancel) -> work.apply(open));
  }

  /** For work that may wait for an analysis, or make one of its own. */
  <T> CompletableFuture<T> runSlowly(BiFunction<Connection, Monitor, T> work) {
    return submit(
        threads.slowRequests, (open, cancel) -> work.apply(open, () -> checkWanted(cancel)));
  }

  /** The answer is null for a file that cannot be read. */
  <T> CompletableFuture<T> about(String uri, Query<T> query) {
    return answer(threads.requests, Session::snapshot, uri, query);
  }

  /** For a request that goes through many files. */
  <T> CompletableFuture<T> search(TextDocumentPositionParams params, PositionQuery<T> query) {
    return answer(
        threads.searches,
        Session::snapshot,
        params.getTextDocument().getUri(),
        placed(params, query));
  }

  /**
   * Answers once the file's root is analysed as it is now, unless the client can be told to ask
   * again then.
   */
  <T> CompletableFuture<T> analysedUnless(ClientAbility refresh, String uri, Query<T> query) {
    return ifOpen(open -> open.editor().can(refresh) ? about(uri, query) : analysed(uri, query));
  }

  /** Answers once the file's root is analysed as it is now. */
  <T> CompletableFuture<T> analysed(String uri, Query<T> query) {
    return answer(threads.slowRequests, Session::awaitAnalysis, uri, query);
  }

  private <T> CompletableFuture<T> answer(
      Executor pool, Source source, String uri, Query<T> query) {
    require(uri);
    return submit(
        pool,
        (open, cancel) ->
            source
                .snapshot(open.session(), open.path(uri), () -> checkWanted(cancel))
                .map(found -> query.answer(open.editor(), found))
                .orElse(null));
  }

  <T> CompletableFuture<T> at(TextDocumentPositionParams params, PositionQuery<T> query) {
    return about(params.getTextDocument().getUri(), placed(params, query));
  }

  /** Whether a request is about a C++ file. */
  boolean isInCpp(TextDocumentPositionParams params) {
    String uri = params.getTextDocument().getUri();
    require(uri);
    Connection open = connection;
    return open != null && CppFolders.isCpp(open.path(uri));
  }

  /**
   * Answers with the places that a qualified name in C++ leads to, once its description is
   * analysed.
   */
  CompletableFuture<List<org.eclipse.lsp4j.Location>> fromCpp(
      TextDocumentPositionParams params, BiFunction<CppLinks, CppWord, List<Location>> query) {
    require(params.getPosition());
    return submit(
        threads.slowRequests,
        (open, cancel) -> {
          Path path = open.path(params.getTextDocument().getUri());
          return open
              .session()
              .text(path)
              .flatMap(file -> CppWord.at(file.text(), Ranges.offset(file, params.getPosition())))
              .filter(word -> !word.qualifier().isEmpty())
              .flatMap(
                  word ->
                      open.session()
                          .awaitDescription(path, word.qualifier(), () -> checkWanted(cancel))
                          .map(snapshot -> query.apply(new CppLinks(snapshot), word)))
              .orElse(List.of())
              .stream()
              .map(open.editor()::link)
              .toList();
        });
  }

  /** Fixes the position in the text that the client meant, since edits may overtake the request. */
  <T> Query<T> placed(TextDocumentPositionParams params, PositionQuery<T> query) {
    require(params.getPosition());
    Connection open = connection;
    Optional<SourceFile> meant =
        open == null
            ? Optional.empty()
            : open.session()
                .document(open.path(params.getTextDocument().getUri()))
                .map(Document::file);
    return (editor, snapshot) -> {
      SourceFile file = meant.orElse(snapshot.file().file());
      int offset = Ranges.offset(file, params.getPosition());
      Location now =
          snapshot
              .now(new Location(file, offset, offset))
              .orElseThrow(
                  () -> error(ResponseErrorCode.ContentModified, "The text has changed there."));
      return query.answer(editor, snapshot, now.start());
    };
  }

  /** Answers once the file's root is analysed as it is now, and its matcher table is built. */
  <T> CompletableFuture<T> withTable(String uri, Query<T> query) {
    require(uri);
    return submit(
        threads.slowRequests,
        (open, cancel) -> {
          Snapshot snapshot =
              open.session()
                  .awaitTable(open.path(uri), () -> checkWanted(cancel))
                  .orElseThrow(
                      () -> new Refusal("The file cannot be read, or its settings are faulty."));
          return query.answer(open.editor(), snapshot);
        });
  }

  private void checkWanted(CancelChecker cancel) {
    cancel.checkCanceled();
    if (threads.slowRequests.isShutdown()) {
      throw new CancellationException();
    }
  }

  private <T> CompletableFuture<T> submit(
      Executor pool, BiFunction<Connection, CancelChecker, T> work) {
    return ifOpen(
        open -> CompletableFutures.computeAsync(pool, cancel -> guarded(open, cancel, work)));
  }

  private static <T> T guarded(
      Connection open, CancelChecker cancel, BiFunction<Connection, CancelChecker, T> work) {
    try {
      cancel.checkCanceled();
      return work.apply(open, cancel);
    } catch (ResponseErrorException | CancellationException meant) {
      throw meant;
    } catch (RuntimeException | VirtualMachineError fault) {
      open.listener().failed("answering a request", fault);
      throw error(
          ResponseErrorCode.InternalError, "tdlens failed to answer. Its log has the details.");
    }
  }

  private <T> CompletableFuture<T> ifOpen(Function<Connection, CompletableFuture<T>> handler) {
    Connection open = connection;
    if (open == null) {
      return refuse(ResponseErrorCode.ServerNotInitialized, "The server is not initialized yet.");
    }
    return stopped
        ? refuse(ResponseErrorCode.InvalidRequest, "The server has shut down.")
        : handler.apply(open);
  }

  /**
   * What the client is told of a request that ended with an exception. Faults in the work have
   * become errors by then, so any other comes from reading the request.
   */
  static ResponseError explain(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof ResponseErrorException meant) {
        return meant.getResponseError();
      } else if (cause instanceof UnsupportedOperationException) {
        return new ResponseError(
            ResponseErrorCode.MethodNotFound, "tdlens does not offer this request.", null);
      }
    }
    return new ResponseError(
        ResponseErrorCode.InvalidParams, "A parameter is missing or has the wrong form.", null);
  }

  /** Rejects a request that lacks a parameter, before any work trips over it. */
  static void require(@Nullable Object parameter) {
    if (parameter == null) {
      throw error(ResponseErrorCode.InvalidParams, "A parameter is missing.");
    }
    if (parameter instanceof Range range) {
      require(range.getStart());
      require(range.getEnd());
    }
  }

  static <T> CompletableFuture<T> refuse(ResponseErrorCode code, String message) {
    return CompletableFuture.failedFuture(error(code, message));
  }

  private static ResponseErrorException error(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, message, null));
  }
}
