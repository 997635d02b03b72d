package dev.tdlens.server.lsp.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvictionTest {
  private static Eviction.Use<String> open(String root, int idleSeconds) {
    return new Eviction.Use<>(root, Duration.ofSeconds(idleSeconds), true);
  }

  private static Eviction.Use<String> closed(String root, int idleSeconds) {
    return new Eviction.Use<>(root, Duration.ofSeconds(idleSeconds), false);
  }

  @Test
  void idleRootsGoAndClosedOnesSooner() {
    assertThat(Eviction.choose(List.of(open("a", 600), closed("b", 600)))).containsExactly("b");
    assertThat(Eviction.choose(List.of(open("a", 3600), closed("b", 5)))).containsExactly("a");
  }

  @Test
  void furtherRootsStayOnlyWhileInUse() {
    assertThat(Eviction.choose(List.of(open("a", 1), open("b", 2), open("c", 3), open("d", 90))))
        .containsExactly("d");
    assertThat(Eviction.choose(List.of(open("a", 1), open("b", 2), closed("c", 3))))
        .containsExactly("c");
  }

  @Test
  void theirNumberIsBounded() {
    assertThat(Eviction.choose(IntStream.range(0, 6).mapToObj(i -> open("r" + i, i)).toList()))
        .containsExactly("r4", "r5");
  }
}
