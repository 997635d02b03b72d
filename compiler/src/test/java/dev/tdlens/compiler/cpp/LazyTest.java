package dev.tdlens.compiler.cpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.diagnostic.Monitor;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LazyTest {
  /** Cancels at the second check, so after the caller has begun to work or to wait. */
  private static Monitor impatient() {
    AtomicInteger checks = new AtomicInteger();
    return () -> {
      if (checks.incrementAndGet() > 1) {
        throw new CancellationException();
      }
    };
  }

  @Test
  void cancelledWorkIsDoneAgainAndFinishedWorkIsNot() {
    AtomicInteger attempts = new AtomicInteger();
    Lazy<Integer> lazy =
        new Lazy<>(
            monitor -> {
              attempts.incrementAndGet();
              monitor.checkCancelled();
              return attempts.get();
            });

    assertThatThrownBy(() -> lazy.get(impatient())).isInstanceOf(CancellationException.class);
    assertThat(List.of(lazy.get(), lazy.get())).containsExactly(2, 2);
  }

  @Test
  void aThreadThatWaitsForAnotherCanBeCancelled() {
    CompletableFuture<Boolean> started = new CompletableFuture<>();
    CompletableFuture<String> result = new CompletableFuture<>();
    Lazy<String> lazy = new Lazy<>(monitor -> started.complete(true) ? result.join() : "again");
    new Thread(lazy::get).start();
    started.join();

    assertThatThrownBy(() -> lazy.get(impatient())).isInstanceOf(CancellationException.class);
    result.complete("made");
    assertThat(lazy.get()).isEqualTo("made");
  }
}
