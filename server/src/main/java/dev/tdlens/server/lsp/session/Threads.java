package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.thread.Workers;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** The server's threads. They are pooled by kind of work, so that no kind queues behind another. */
public final class Threads {
  private static final int POOL_SIZE = 2;

  final ExecutorService analyses =
      Executors.newFixedThreadPool(POOL_SIZE, Workers.threads("analysis"));
  final ExecutorService tables = Executors.newFixedThreadPool(POOL_SIZE, Workers.threads("table"));
  final ScheduledExecutorService upkeep =
      Executors.newScheduledThreadPool(1, Workers.threads("upkeep"));

  /** Reads the client's messages. */
  public final ExecutorService reader =
      Executors.newSingleThreadExecutor(Workers.threads("reader"));

  /** For requests that are answered at once. */
  public final ExecutorService requests =
      Executors.newFixedThreadPool(POOL_SIZE, Workers.threads("request"));

  /** For requests that go through all files, so that a hover never queues behind them. */
  public final ExecutorService searches =
      Executors.newFixedThreadPool(POOL_SIZE, Workers.threads("search"));

  /** For requests that wait for an analysis and its table. */
  public final ExecutorService slowRequests =
      Executors.newCachedThreadPool(Workers.threads("slow request"));

  /** Sends in order, so that nobody waits for the client while holding a lock. */
  public final ScheduledExecutorService outbox =
      Executors.newScheduledThreadPool(1, Workers.threads("outbox"));

  /** Work that is handed in afterwards is dropped. */
  public void close() {
    reader.shutdown();
    for (ExecutorService pool :
        List.of(upkeep, analyses, tables, requests, searches, slowRequests, outbox)) {
      ((ThreadPoolExecutor) pool)
          .setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
      pool.shutdown();
    }
  }
}
