package dev.tdlens.server.lsp.sweep;

import dev.tdlens.grammar.text.Location;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a sweep saw. A fault is a failed request or a wrong answer. A miss is help that was not
 * given, which is counted, since some words have no definition and some names cannot be guessed.
 */
final class Tally {
  private static final int EXAMPLES = Integer.getInteger("sweep.examples", 5);

  private static final class Share {
    int hits;
    final List<String> misses = new ArrayList<>();
  }

  private final List<String> faults = new ArrayList<>();
  private final Map<String, List<Duration>> times = new TreeMap<>();
  private final Map<String, Share> shares = new TreeMap<>();

  synchronized void fault(String description) {
    faults.add(description);
  }

  void require(boolean holds, String promise, Location place) {
    if (!holds) {
      String line = place.file().lineText(place.line() - 1).strip();
      fault(promise + ", but not at " + place + ": " + line);
    }
  }

  void count(String help, boolean given, Location word) {
    Share share = shares.computeIfAbsent(help, unused -> new Share());
    if (given) {
      share.hits++;
    } else {
      share.misses.add(word + " " + word.text());
    }
  }

  void time(String request, Duration taken) {
    times.computeIfAbsent(request, unused -> new ArrayList<>()).add(taken);
  }

  synchronized List<String> faults() {
    return List.copyOf(faults);
  }

  Set<String> requests() {
    return times.keySet();
  }

  /** How often some help was given, from 0 to 1. */
  double shareOf(String help) {
    Share share = Objects.requireNonNull(shares.get(help), help);
    return share.hits / (double) (share.hits + share.misses.size());
  }

  void print(PrintStream out) {
    out.printf("%-24s %7s %10s %10s %10s%n", "Request", "Sent", "Median ms", "99% ms", "Most ms");
    times.forEach(
        (request, taken) -> {
          List<Long> sorted = taken.stream().map(Duration::toMillis).sorted().toList();
          int sent = sorted.size();
          out.printf(
              "%-24s %7d %10d %10d %10d%n",
              request,
              sent,
              sorted.get(sent / 2),
              sorted.get(sent * 99 / 100),
              sorted.get(sent - 1));
        });
    shares.forEach(
        (help, share) -> {
          out.printf("%s: %d of %d%n", help, share.hits, share.hits + share.misses.size());
          share.misses.stream().limit(EXAMPLES).forEach(miss -> out.println("  not " + miss));
        });
    out.println(faults().size() + " faults");
    faults().stream().limit(10L * EXAMPLES).forEach(fault -> out.println("  " + fault));
  }
}
