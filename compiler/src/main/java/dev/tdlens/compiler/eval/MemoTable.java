package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.memo.Memo;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs units of syntax, or replays their memos. */
final class MemoTable {
  /** One run of a unit. A file that is included twice has two for each of its units. */
  static final class Run {
    private final Object unit;
    private final Object input;
    private final Memo memo;
    private final @Nullable Object product;
    private final boolean repeatable;
    private int usedIn;

    /** The run that came next last time, and so most likely will again. */
    private @Nullable Run successor;

    private Run(
        Object unit, Object input, Memo memo, @Nullable Object product, boolean repeatable) {
      this.unit = unit;
      this.input = input;
      this.memo = memo;
      this.product = product;
      this.repeatable = repeatable;
    }

    Memo.Outcome outcome() {
      return memo.outcome();
    }

    /** What the work returned; null if it failed. */
    @Nullable Object product() {
      return product;
    }
  }

  private final Environment environment;
  private final IdentityHashMap<Object, List<Run>> runsOfUnits = new IdentityHashMap<>();
  private final List<Run> all = new ArrayList<>();
  private @Nullable Run previous;
  private int revision;
  private int runs;

  MemoTable(Environment environment) {
    this.environment = environment;
  }

  void startRevision() {
    revision++;
    runs = 0;
    previous = null;
  }

  /** How many units have really run in this revision. */
  int runs() {
    return runs;
  }

  /**
   * Has a unit take effect.
   *
   * @param input all that the work depends on besides the unit and the environment
   */
  Run perform(Object unit, Object input, Span span, Supplier<@Nullable Object> work) {
    Run expected = previous == null ? null : previous.successor;
    Run run =
        expected != null && expected.unit == unit && replays(expected, input)
            ? expected
            : replayOrExecute(unit, input, span, work);
    if (previous != null && run != expected) {
      previous.successor = run;
    }
    previous = run;
    run.usedIn = revision;
    return run;
  }

  private boolean replays(Run run, Object input) {
    return run.usedIn != revision
        && run.repeatable
        && run.input.equals(input)
        && environment.journal().replay(run.memo);
  }

  private Run replayOrExecute(
      Object unit, Object input, Span span, Supplier<@Nullable Object> work) {
    List<Run> earlier = runsOfUnits.getOrDefault(unit, List.of());
    for (int i = earlier.size() - 1; i >= 0; i--) {
      if (replays(earlier.get(i), input)) {
        return earlier.get(i);
      }
    }
    Run run = execute(unit, input, span, work);
    runsOfUnits.computeIfAbsent(unit, unseen -> new ArrayList<>(1)).add(run);
    all.add(run);
    return run;
  }

  private Run execute(Object unit, Object input, Span span, Supplier<@Nullable Object> work) {
    runs++;
    environment.beginStatement();
    Object product = null;
    Limit exceeded = null;
    try {
      product = work.get();
    } catch (Failure failure) {
      environment.lose(failure);
    } catch (Limit.Exceeded e) {
      exceeded = e.limit();
    } catch (StackOverflowError e) {
      exceeded = Limit.RECURSION;
    }
    if (exceeded != null) {
      environment.abandonStatement(
          Diagnostic.error(Codes.LIMIT_EXCEEDED, exceeded.message(), span));
    }
    // The limits on the whole program depend on all that came before, which is no read.
    boolean global = exceeded == Limit.RECORDS || exceeded == Limit.STORAGE;
    return new Run(unit, input, environment.endStatement(), product, !global);
  }

  /** Forgets the runs that this revision had no use for. */
  void dropUnused() {
    if (previous != null) {
      previous.successor = null;
    }
    all.removeIf(this::dropIfUnused);
  }

  private boolean dropIfUnused(Run run) {
    boolean unused = run.usedIn != revision;
    if (unused) {
      runsOfUnits.computeIfPresent(
          run.unit, (unit, others) -> others.remove(run) && others.isEmpty() ? null : others);
    }
    return unused;
  }

  Stream<Memo> memos() {
    return all.stream().map(run -> run.memo);
  }
}
