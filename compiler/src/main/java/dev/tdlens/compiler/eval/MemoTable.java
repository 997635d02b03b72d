package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.expand.Environment;
import dev.tdlens.compiler.eval.memo.Memo;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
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
  /**
   * One run of a unit. A file that is included twice has two for each of its units.
   *
   * @param product what the work returned; null if it failed
   */
  record Run(
      Object unit,
      Path file,
      Object input,
      Memo memo,
      @Nullable Object product,
      boolean repeatable) {}

  private final Environment environment;
  private Script script = Script.EMPTY;

  /** The runs that have taken effect in this revision, and those of them that are new. */
  private List<Run> performed = new ArrayList<>();

  private final List<Run> executed = new ArrayList<>();
  private IdentityHashMap<Object, Script.Stretch> stretches = new IdentityHashMap<>();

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
      script =
          new Script(
              Stream.concat(script.runs.stream(), executed.stream()).toList(), script.stretches);
      executed.clear();
    }
    performed = new ArrayList<>(script.runs.size());
    stretches = new IdentityHashMap<>();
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
    Run run = replay(unit, span.anchor().path(), input);
    if (run == null) {
      run = execute(unit, input, span, work);
      executed.add(run);
    }
    performed.add(run);
    return run;
  }

  /**
   * Has a file take effect: at once if all its units would be replayed without a problem, and
   * otherwise by the work, which performs each of them.
   */
  void performFile(Object parse, Object input, Runnable work) {
    int from = performed.size();
    Script.Stretch old = script.stretches.get(parse);
    boolean whole = old != null && old.batch().input == input && replaysWhole(old);
    if (!whole) {
      work.run();
    }
    Script.Batch batch = whole ? Objects.requireNonNull(old).batch() : new Script.Batch(input);
    stretches.put(parse, new Script.Stretch(from, performed.size(), batch));
  }

  private boolean replaysWhole(Script.Stretch old) {
    List<Run> own = script.runs.subList(old.from(), old.to());
    if (!replayed.get(old.from(), old.to()).isEmpty()
        || old.batch().memoOf(own).filter(environment::replay).isEmpty()) {
      return false;
    }
    performed.addAll(own);
    replayed.set(old.from(), old.to());
    expected = old.to();
    return true;
  }

  private @Nullable Run replay(Object unit, Path file, Object input) {
    int place = expected;
    if (place == script.runs.size() || !replays(place, unit, input)) {
      place = script.lastOf(unit, file);
      while (place != Script.NONE && (place == expected || !replays(place, unit, input))) {
        place = script.before(place);
      }
    }
    if (place == Script.NONE) {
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
    return new Run(unit, span.anchor().path(), input, environment.endStatement(), product, !global);
  }

  /** Forgets the runs that this revision had no use for. */
  void dropUnused() {
    script = new Script(performed, stretches);
    executed.clear();
  }

  /** The runs of the last finished revision. */
  List<Run> finishedRuns() {
    return script.runs;
  }
}
