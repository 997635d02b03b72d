package dev.tdlens.compiler.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs some steps on each subject of a list. A step runs again on a subject only if the subject is
 * new or something that the step read for it has changed. That is what one question for each
 * subject and step would do, but here the many that yield nothing cost one array slot each.
 *
 * @param <C> what the steps ask their questions through
 * @param <S> the subjects, which are told apart by {@code equals}
 * @param <V> what the steps yield
 */
public final class Sweep<C, S, V> {
  /** Work on one subject, under the same terms as the work of a {@link Question}. */
  public interface Work<C, S, V> {
    void run(S subject, C context, Consumer<V> out);
  }

  /** The name labels the step in {@link Answers#runs}. */
  public record Step<C, S, V>(String name, Work<C, S, V> work) {}

  /** Something that a step yielded for a subject. */
  public record Yield<S, V>(S subject, V value) {}

  /** What one step read and yielded. Subjects on which it did the same share one. */
  private record Trace<V>(List<Answer> reads, List<V> values) {}

  /** A finished sweep over one list, with the traces of all steps for each subject in turn. */
  private static final class Table<S, V> {
    final List<S> subjects;
    final List<Trace<V>> traces;
    final List<Yield<S, V>> yields = new ArrayList<>(0);

    Table(List<S> subjects, int steps) {
      this.subjects = subjects;
      this.traces = new ArrayList<>(subjects.size() * steps);
    }
  }

  private static final int NEW = -1;

  private final String name;
  private final Function<Answers, C> contextOf;
  private final List<Step<C, S, V>> steps;
  private final Trace<V> blank = new Trace<>(List.of(), List.of());

  public Sweep(String name, Function<Answers, C> contextOf, List<Step<C, S, V>> steps) {
    this.name = name;
    this.contextOf = contextOf;
    this.steps = List.copyOf(steps);
  }

  /** What the steps yield for the subjects that a question lists, by subject and then by step. */
  public List<Yield<S, V>> over(Question<List<S>> subjects, Answers answers) {
    Question<Table<S, V>> whole =
        new Question<>(
            name,
            this,
            subjects,
            (now, outdated) -> new Pass(now).run(now.ask(subjects), outdated));
    return Collections.unmodifiableList(answers.ask(whole).yields);
  }

  /** For each subject, its place among the earlier ones, or {@link #NEW}. */
  private static <S> int[] placesIn(List<S> before, List<S> now) {
    int[] places = new int[now.size()];
    int start = 0;
    int oldEnd = before.size();
    int end = now.size();
    for (;
        start < Math.min(oldEnd, end) && Objects.equals(before.get(start), now.get(start));
        start++) {
      places[start] = start;
    }
    while (start < Math.min(oldEnd, end)
        && Objects.equals(before.get(oldEnd - 1), now.get(end - 1))) {
      places[--end] = --oldEnd;
    }
    Map<S, Integer> between = new HashMap<>();
    for (int i = start; i < oldEnd && start < end; i++) {
      between.put(before.get(i), i);
    }
    for (int i = start; i < end; i++) {
      places[i] = between.isEmpty() ? NEW : between.getOrDefault(now.get(i), NEW);
    }
    return places;
  }

  /** One run over one list. */
  private final class Pass {
    private final Answers answers;
    private final C context;
    private final List<V> values = new ArrayList<>();
    private final Consumer<V> out = values::add;
    private final Set<Answer> allReads = new LinkedHashSet<>();
    private final int[] runs = new int[steps.size()];

    /** For each step, the last trace with any reads. The next is likely to be the same. */
    private final List<Trace<V>> recent = new ArrayList<>(Collections.nCopies(steps.size(), blank));

    Pass(Answers answers) {
      this.answers = answers;
      context = contextOf.apply(answers);
    }

    Table<S, V> run(List<S> subjects, @Nullable Table<S, V> outdated) {
      Table<S, V> before = outdated == null ? new Table<>(List.of(), 0) : outdated;
      Table<S, V> table = new Table<>(subjects, steps.size());
      int[] places = placesIn(before.subjects, subjects);
      for (int i = 0; i < places.length; i++) {
        answers.monitor().checkCancelled();
        for (int step = 0; step < steps.size(); step++) {
          Trace<V> old =
              places[i] == NEW ? null : before.traces.get(places[i] * steps.size() + step);
          Trace<V> trace = old != null && stands(old, step) ? old : trace(subjects.get(i), step);
          add(subjects.get(i), step, trace, table);
        }
      }
      allReads.forEach(answers::note);
      for (int step = 0; step < steps.size(); step++) {
        answers.count(steps.get(step).name(), runs[step]);
      }
      return table;
    }

    private boolean stands(Trace<V> old, int step) {
      return old == blank || old == recent.get(step) || answers.stillHold(old.reads());
    }

    private Trace<V> trace(S subject, int step) {
      runs[step]++;
      values.clear();
      Trace<V> likely = recent.get(step);
      List<Answer> reads;
      int outer = answers.beginReading();
      try {
        steps.get(step).work().run(subject, context, out);
        reads = answers.takeReads(likely.reads());
      } finally {
        answers.endReading(outer);
      }
      if (values.isEmpty() && reads.isEmpty()) {
        return blank;
      }
      boolean alike = values.isEmpty() && likely.values().isEmpty() && reads == likely.reads();
      return alike ? likely : new Trace<>(reads, List.copyOf(values));
    }

    private void add(S subject, int step, Trace<V> trace, Table<S, V> table) {
      table.traces.add(trace);
      if (trace != blank && trace != recent.get(step)) {
        recent.set(step, trace);
        allReads.addAll(trace.reads());
      }
      for (int i = 0; i < trace.values().size(); i++) {
        table.yields.add(new Yield<>(subject, trace.values().get(i)));
      }
    }
  }
}
