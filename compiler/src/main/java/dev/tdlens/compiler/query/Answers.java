package dev.tdlens.compiler.query;

import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.query.Memory.Derivation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions for one revision, on one thread, and notes what each of them reads. A question
 * that the revision before had answered runs again only if something that it read has changed.
 */
public final class Answers {
  /** Work asks the same few questions over and over; so many of its last reads are not repeated. */
  private static final int RECENT_READS = 8;

  /** Holds the place of an answer that is being worked out. */
  private static final Derivation UNDER_WAY =
      new Derivation(new Answer(Question.input("under way"), ""), List.of());

  private final Map<Question<?>, Derivation> earlier;
  private final Map<Question<?>, Derivation> current;
  private final Map<String, Integer> runs = new HashMap<>();
  private final Monitor monitor;

  /** The reads of all work that is under way, the outermost first. */
  private final List<Answer> reads = new ArrayList<>();

  /** Where the reads of the innermost work start. */
  private int firstRead;

  public Answers(Memory memory, Monitor monitor) {
    this.earlier = memory.derivations;
    this.current = new HashMap<>(2 * earlier.size());
    this.monitor = monitor;
  }

  /** Sets an {@linkplain Question#input input}. All inputs are set before anything is asked. */
  public <V> void give(Question<V> input, V value) {
    current.put(input, new Derivation(answer(input, value, earlier.get(input)), List.of()));
  }

  /** The answer to a question. The work that asks depends on it from now on. */
  public <V> V ask(Question<V> question) {
    Answer answer = settle(question);
    note(answer);
    return question.cast(answer);
  }

  /**
   * An input, without depending on it. The caller must ask for all that could change what it takes
   * from the input.
   */
  public <V> V peek(Question<V> input) {
    return input.cast(Objects.requireNonNull(current.get(input), input.name).answer());
  }

  /** Long work calls {@link Monitor#checkCancelled} on this. */
  public Monitor monitor() {
    return monitor;
  }

  /** By name, how often questions and the steps of sweeps really ran in this revision. */
  public Map<String, Integer> runs() {
    return Map.copyOf(runs);
  }

  /** Ends the revision, and forgets the answers that it had no use for. */
  public Memory finish() {
    return new Memory(current);
  }

  /** Ends a revision that was cancelled, and keeps the answers that it did not get to. */
  public Memory abandon() {
    earlier.forEach(current::putIfAbsent);
    return finish();
  }

  private static Answer answer(Question<?> question, Object value, @Nullable Derivation old) {
    return old != null && Objects.equals(old.answer().value, value)
        ? old.answer()
        : new Answer(question, value);
  }

  private Answer settle(Question<?> question) {
    Derivation known = current.putIfAbsent(question, UNDER_WAY);
    if (known == UNDER_WAY) {
      throw new IllegalStateException("The question '" + question.name + "' depends on itself");
    } else if (known != null) {
      return known.answer();
    }
    try {
      Derivation old = earlier.get(question);
      known = old != null && stillHold(old.reads()) ? old : derive(question, old);
      return known.answer();
    } finally {
      if (known == null) {
        current.remove(question);
      } else {
        current.put(question, known);
      }
    }
  }

  /** If the work throws, its reads pass to the work that asked, which may catch the exception. */
  private <V> Derivation derive(Question<V> question, @Nullable Derivation old) {
    monitor.checkCancelled();
    count(question.name, 1);
    int outer = beginReading();
    try {
      V value = question.work.run(this, old == null ? null : question.cast(old.answer()));
      return new Derivation(answer(question, value, old), takeReads(List.of()));
    } finally {
      endReading(outer);
    }
  }

  /**
   * Whether some answers are those of this revision too. It stops at the first that is not, since
   * the later questions may make no sense any more.
   */
  boolean stillHold(List<Answer> read) {
    try {
      for (int i = 0; i < read.size(); i++) {
        if (settle(read.get(i).question) != read.get(i)) {
          return false;
        }
      }
      return true;
    } catch (CancellationException cancelled) {
      throw cancelled;
    } catch (RuntimeException failed) {
      // The reader runs again and meets the exception itself, so that it can handle it.
      return false;
    }
  }

  void note(Answer answer) {
    for (int i = Math.max(firstRead, reads.size() - RECENT_READS); i < reads.size(); i++) {
      if (reads.get(i) == answer) {
        return;
      }
    }
    reads.add(answer);
  }

  /** Starts a piece of work with reads of its own. The result is for {@link #endReading}. */
  int beginReading() {
    int outer = firstRead;
    firstRead = reads.size();
    return outer;
  }

  void endReading(int outer) {
    firstRead = outer;
  }

  /**
   * Removes the reads of the innermost work, and returns them as {@code likely} if they equal it.
   */
  List<Answer> takeReads(List<Answer> likely) {
    int count = reads.size() - firstRead;
    boolean same = count == likely.size();
    for (int i = 0; same && i < count; i++) {
      same = reads.get(firstRead + i) == likely.get(i);
    }
    List<Answer> taken =
        same
            ? likely
            : count == 0 ? List.of() : List.copyOf(reads.subList(firstRead, reads.size()));
    while (reads.size() > firstRead) {
      reads.remove(reads.size() - 1);
    }
    return taken;
  }

  void count(String name, int times) {
    if (times > 0) {
      runs.merge(name, times, Integer::sum);
    }
  }
}
