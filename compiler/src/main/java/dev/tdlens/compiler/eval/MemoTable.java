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
    private final Object input;
    private final Memo memo;
    private final @Nullable Object product;
    private final boolean repeatable;
    private int usedIn;

    private Run(Object input, Memo memo, @Nullable Object product, boolean repeatable) {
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
  private int revision;
  private int runs;

  MemoTable(Environment environment) {
    this.environment = environment;
  }

  void startRevision() {
    revision++;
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
    List<Run> earlier = runsOfUnits.computeIfAbsent(unit, unused -> new ArrayList<>(1));
    for (int i = earlier.size() - 1; i >= 0; i--) {
      Run run = earlier.get(i);
      if (run.usedIn != revision
          && run.repeatable
          && run.input.equals(input)
          && environment.journal().replay(run.memo)) {
        run.usedIn = revision;
        return run;
      }
    }
    Run run = execute(input, span, work);
    run.usedIn = revision;
    earlier.add(run);
    return run;
  }

  private Run execute(Object input, Span span, Supplier<@Nullable Object> work) {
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
    return new Run(input, environment.endStatement(), product, !global);
  }

  /** Forgets the runs that this revision had no use for. */
  void dropUnused() {
    runsOfUnits.values().removeIf(this::dropUnused);
  }

  private boolean dropUnused(List<Run> runsOfUnit) {
    for (int i = runsOfUnit.size() - 1; i >= 0; i--) {
      if (runsOfUnit.get(i).usedIn != revision) {
        runsOfUnit.remove(i);
      }
    }
    return runsOfUnit.isEmpty();
  }

  Stream<Memo> memos() {
    return runsOfUnits.values().stream().flatMap(List::stream).map(run -> run.memo);
  }
}
