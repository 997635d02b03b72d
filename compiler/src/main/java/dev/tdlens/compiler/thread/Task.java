package dev.tdlens.compiler.thread;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that was offered to another core. A thread that wants the result does the work itself if no
 * other has begun, so it never waits behind unrelated work.
 */
public final class Task<T> {
  private final AtomicReference<@Nullable Supplier<T>> untaken;

  /** Gives the result, or throws what the work threw. */
  private final CompletableFuture<Supplier<T>> outcome = new CompletableFuture<>();

  private final Executor pool;

  Task(Supplier<T> work, Executor pool) {
    untaken = new AtomicReference<>(work);
    this.pool = pool;
  }

  /** Lets another core take the work, if none has yet. */
  public void offer() {
    pool.execute(this::runUnlessTaken);
  }

  private void runUnlessTaken() {
    Supplier<T> work = untaken.getAndSet(null);
    if (work != null) {
      try {
        T result = work.get();
        outcome.complete(() -> result);
      } catch (RuntimeException | Error failure) {
        outcome.complete(
            () -> {
              throw failure;
            });
      }
    }
  }

  /** Waits for the work to end, well or badly. */
  public void await() {
    runUnlessTaken();
    outcome.join();
  }

  /** The result of the work. What the work threw is thrown here. */
  public T join() {
    runUnlessTaken();
    return outcome.join().get();
  }
}
