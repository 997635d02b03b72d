package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.memo.Memo;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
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

  /** Runs that may be replayed, in the order in which they took effect. It never changes. */
  private static final class Script {
    private final List<Run> runs;

    /** For each unit, the place of its last run. Made on first use. */
    private @Nullable IdentityHashMap<Object, Integer> lastOfUnit;

    /** For each run, the place of the run of its unit before it. */
    private int[] before = {};

    Script(List<Run> runs) {
      this.runs = runs;
    }

    synchronized int lastOf(Object unit) {
      if (lastOfUnit == null) {
        lastOfUnit = new IdentityHashMap<>(runs.size());
        before = new int[runs.size()];
        for (int i = 0; i < before.length; i++) {
          before[i] = Objects.requireNonNullElse(lastOfUnit.put(runs.get(i).unit, i), NONE);
        }
      }
      return lastOfUnit.getOrDefault(unit, NONE);
    }
  }

  private static final int NONE = -1;

  private final Environment environment;
  private Script script = new Script(List.of());

  /** The runs that have taken effect in this revision, and those of them that are new. */
  private List<Run> performed = new ArrayList<>();

  private final List<Run> executed = new ArrayList<>();

  /** The places in the script that this revision has replayed. */
  private final BitSet replayed = new BitSet();

  /** The place in the script that most likely comes next. */
  private int expected;

  private int runs;

  MemoTable(Environment environment) {
    this.environment = environment;
  }

  /** The memos of the last finished revision, for a fork of the environment. */
  MemoTable fork(Environment forked) {
    MemoTable fork = new MemoTable(forked);
    fork.script = script;
    return fork;
  }

  /** A revision that was cancelled adds what it finished to the script. */
  void startRevision() {
    if (!executed.isEmpty()) {
      script = new Script(Stream.concat(script.runs.stream(), executed.stream()).toList());
      executed.clear();
    }
    performed = new ArrayList<>(script.runs.size());
    replayed.clear();
    expected = 0;
    runs = 0;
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
    Run run = replay(unit, input);
    if (run == null) {
      run = execute(unit, input, span, work);
      executed.add(run);
    }
    performed.add(run);
    return run;
  }

  private @Nullable Run replay(Object unit, Object input) {
    int place = expected;
    if (place == script.runs.size() || !replays(place, unit, input)) {
      place = script.lastOf(unit);
      while (place != NONE && (place == expected || !replays(place, unit, input))) {
        place = script.before[place];
      }
    }
    if (place == NONE) {
      return null;
    }
    replayed.set(place);
    expected = place + 1;
    return script.runs.get(place);
  }

  private boolean replays(int place, Object unit, Object input) {
    Run run = script.runs.get(place);
    return run.unit == unit
        && !replayed.get(place)
        && run.repeatable
        && run.input.equals(input)
        && environment.replay(run.memo);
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
    script = new Script(performed);
    executed.clear();
  }

  Stream<Memo> memos() {
    return script.runs.stream().map(run -> run.memo);
  }
}
