package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.eval.MemoTable.Run;
import dev.tdlens.compiler.eval.memo.Memo;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs that may be replayed, in the order in which they took effect. It never changes. */
final class Script {
  static final int NONE = -1;
  static final Script EMPTY = new Script(List.of(), new IdentityHashMap<>());

  /** The consecutive runs that a whole file has made. */
  record Stretch(int from, int to, Batch batch) {}

  /** Lets a file take effect in one step, which spares a visit to each of its scattered memos. */
  static final class Batch {
    final Object input;
    private Optional<Memo> joined = Optional.empty();
    private boolean tried;

    Batch(Object input) {
      this.input = input;
    }

    synchronized Optional<Memo> memoOf(List<Run> runs) {
      if (!tried && runs.stream().allMatch(Run::repeatable)) {
        joined = Memo.joining(runs.stream().map(Run::memo).toList());
      }
      tried = true;
      return joined;
    }
  }

  final List<Run> runs;

  /** By the parse of a file. */
  final IdentityHashMap<Object, Stretch> stretches;

  /** The places of the runs of each file. Made on first use, as are the next two. */
  private final Map<Path, BitSet> placesByFile = new HashMap<>();

  /** For each unit of a file, the place of its last run. */
  private final Map<Path, IdentityHashMap<Object, Integer>> lastOfUnit = new HashMap<>();

  /** For each run, the place of the run of its unit before it. */
  private int[] before = {};

  Script(List<Run> runs, IdentityHashMap<Object, Stretch> stretches) {
    this.runs = runs;
    this.stretches = stretches;
  }

  synchronized int lastOf(Object unit, Path file) {
    return lastOfUnit.computeIfAbsent(file, this::index).getOrDefault(unit, NONE);
  }

  /** The run of the same unit before one that {@link #lastOf} has led to. */
  int before(int place) {
    return before[place];
  }

  private IdentityHashMap<Object, Integer> index(Path file) {
    if (before.length < runs.size()) {
      before = new int[runs.size()];
      for (int from = 0, to = 0; from < before.length; from = to) {
        Path own = runs.get(from).file();
        while (to < before.length && runs.get(to).file() == own) {
          to++;
        }
        placesByFile.computeIfAbsent(own, path -> new BitSet()).set(from, to);
      }
    }
    IdentityHashMap<Object, Integer> last = new IdentityHashMap<>();
    placesByFile.getOrDefault(file, new BitSet()).stream()
        .forEach(
            place ->
                before[place] =
                    Objects.requireNonNullElse(last.put(runs.get(place).unit(), place), NONE));
    return last;
  }
}
