package dev.tdlens.server.lsp.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses the roots whose analyses are dropped, so that memory stays bounded. */
final class Eviction {
  /** How a root has been used: for how long it has been idle, and whether a file of it is open. */
  record Use<T>(T root, Duration idle, boolean open) {}

  private static final Duration CLOSED = Duration.ofMinutes(2);
  private static final Duration OPEN = Duration.ofMinutes(30);

  /** More than the usual number stay only while in use, as when they are shown side by side. */
  private static final Duration IN_USE = Duration.ofMinutes(1);

  private static final int USUAL = 2;
  private static final int MOST = 4;

  private Eviction() {}

  static <T> List<T> choose(List<Use<T>> awake) {
    List<Use<T>> recentFirst = new ArrayList<>(awake);
    recentFirst.sort(Comparator.comparing(Use::idle));
    List<T> evicted = new ArrayList<>();
    for (int rank = 0; rank < recentFirst.size(); rank++) {
      Use<T> use = recentFirst.get(rank);
      Duration allowed = use.open() ? OPEN : CLOSED;
      if (rank >= USUAL) {
        allowed = use.open() ? IN_USE : Duration.ZERO;
      }
      if (rank >= MOST || use.idle().compareTo(allowed) >= 0) {
        evicted.add(use.root());
      }
    }
    return evicted;
  }
}
