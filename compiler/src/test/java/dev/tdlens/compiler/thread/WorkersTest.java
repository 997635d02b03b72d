package dev.tdlens.compiler.thread;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work on other cores behaves as it would on the calling thread. */
class WorkersTest {
  @Test
  void eachNumberIsDoneOnce() {
    List<Integer> done = new CopyOnWriteArrayList<>();
    Workers.forEach(100, done::add);
    assertThat(done).containsExactlyInAnyOrderElementsOf(IntStream.range(0, 100).boxed().toList());
  }

  @Test
  void aFailureReachesTheCallerAsItWasThrown() {
    CancellationException cancelled = new CancellationException();
    assertThatThrownBy(
            () ->
                Workers.forEach(
                    100,
                    number -> {
                      if (number == 50) {
                        throw cancelled;
                      }
                    }))
        .isSameAs(cancelled);
  }

  @Test
  void workMayWaitForWorkThatItStarts() {
    assertThat(depth(200)).isEqualTo(200);
  }

  private static int depth(int left) {
    return left == 0 ? 0 : Workers.start(() -> depth(left - 1)).join() + 1;
  }
}
