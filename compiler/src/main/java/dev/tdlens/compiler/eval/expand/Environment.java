package dev.tdlens.compiler.eval.expand;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.eval.memo.Cell;
import dev.tdlens.compiler.eval.memo.Journal;
import dev.tdlens.compiler.eval.memo.Memo;
import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.eval.operator.Folding;
import dev.tdlens.compiler.eval.problem.Failure;
import dev.tdlens.compiler.eval.problem.Limit;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.eval.term.Call;
import dev.tdlens.compiler.eval.term.Context;
import dev.tdlens.compiler.eval.term.Instance;
import dev.tdlens.compiler.eval.term.World;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Layout;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.compiler.release.LlvmRelease;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that a running statement can see and change. It lasts as long as its evaluator. */
public final class Environment implements World {
  private static final int STEPS_BETWEEN_CHECKS = 50_000;
  private static final int MOST_PROBLEMS_OF_A_STATEMENT = 100;
  private static final Pattern GENERATED =
      Pattern.compile(Records.ANONYMOUS_PREFIX + "(0|[1-9][0-9]{0,8})");

  private final LlvmRelease release;
  private final Journal journal;
  private final Globals globals;
  private final Census census;
  private final LayoutCache layouts = new LayoutCache();
  private final Numbering numbering;
  private final boolean fork;
  private Monitor monitor = Monitor.NONE;
  private Consumer<String> onNewName = name -> {};
  private long ticks;

  private final List<Def> members = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private int losses;
  private long steps;
  private long nextCheck;
  private int depth;

  public Environment(LlvmRelease release) {
    this.release = release;
    journal = new Journal();
    globals = new Globals(journal);
    numbering = new Numbering();
    census = new Census(journal, this::peekCompletion);
    fork = false;
  }

  /** A fork, in which the original's memos can be replayed. It leaves the original alone. */
  public Environment(Environment original) {
    release = original.release;
    journal = original.journal.fork();
    globals = new Globals(original.globals, journal);
    numbering = original.numbering.fork();
    census = new Census(journal, this::peekCompletion);
    fork = true;
  }

  public void startRevision(Monitor newMonitor, Consumer<String> listener, boolean strictly) {
    onNewName = listener;
    globals.tellOfNewNames(listener);
    monitor = newMonitor;
    journal.startRevision(strictly);
    census.startRevision();
  }

  public Records finishRevision() {
    Set<String> classes = new HashSet<>();
    Map<String, Layout> completions = new HashMap<>();
    globals.classes.forEachPresent(
        (name, declared) -> {
          classes.add(name);
          Layout completion = completion(declared);
          if (completion != null) {
            completions.put(name, completion);
          }
        });
    layouts.clear();
    return numbering.settle(journal, new Records.Classes(classes, completions));
  }

  public void beginStatement() {
    monitor.checkCancelled();
    journal.begin();
    members.clear();
    problems.clear();
    losses = 0;
    steps = 0;
    nextCheck = STEPS_BETWEEN_CHECKS;
    depth = 0;
  }

  /** Takes back all that the running statement did, and gives the reason. */
  public void abandonStatement(Diagnostic reason) {
    journal.undo();
    members.clear();
    problems.clear();
    report(reason);
    noteLoss();
  }

  public Memo endStatement() {
    journal.forEachWritten(this::layOut);
    return journal.end(new Memo.Outcome(List.copyOf(members), List.copyOf(problems), losses > 0));
  }

  /** Works out now what a declaration would work out on first use, as forks may only read it. */
  private void layOut(Object declared) {
    if (declared instanceof ClassDef asClass) {
      asClass.body().layout(this);
    } else if (declared instanceof Multiclass multiclass) {
      multiclass.entries().forEach(entry -> entry.forEachDraft(draft -> draft.layout(this)));
    }
  }

  /** Applies a memo's effects if its statement would do the same again, and says if it did. */
  public boolean replay(Memo memo) {
    return journal.replay(memo, census);
  }

  public Journal journal() {
    return journal;
  }

  public Globals globals() {
    return globals;
  }

  LayoutCache layouts() {
    return layouts;
  }

  Numbering numbering() {
    return numbering;
  }

  /** A number greater than all before it. */
  public long tick() {
    return ++ticks;
  }

  public void report(Diagnostic diagnostic) {
    report(Problem.of(diagnostic));
  }

  public void report(Failure failure) {
    if (failure.problem() != null) {
      report(failure.problem());
    }
  }

  private void report(Problem problem) {
    if (problems.size() < MOST_PROBLEMS_OF_A_STATEMENT) {
      problems.add(problem);
    }
  }

  /** Reports a failure that cost a declaration. */
  public void lose(Failure failure) {
    report(failure);
    noteLoss();
  }

  /** Notes that something which the statement should have declared is missing. */
  public void noteLoss() {
    losses++;
  }

  public int losses() {
    return losses;
  }

  /** Offers a def to the enclosing {@code defset}s. */
  void addMember(Def def) {
    members.add(def);
  }

  /** The def or global variable of a name. */
  public @Nullable Value findGlobal(String name) {
    Def def = findDef(name);
    return def != null ? def : globals.variables.read(name);
  }

  @Override
  public LlvmRelease release() {
    return release;
  }

  @Override
  public boolean isFork() {
    return fork;
  }

  @Override
  public @Nullable Def findDef(String name) {
    Def def = globals.defs.read(name);
    if (def != null || !name.startsWith(Records.ANONYMOUS_PREFIX)) {
      return def;
    }
    Matcher generated = GENERATED.matcher(name);
    return generated.matches() ? journal.bearerOf(Integer.parseInt(generated.group(1))) : null;
  }

  @Override
  public Layout layoutOf(String className) {
    ClassDef found = globals.classes.read(className);
    if (found == null || found.isBroken()) {
      throw Failure.silent();
    }
    return found.body().layout(this);
  }

  @Override
  public @Nullable Layout completionOf(String className) {
    return completion(globals.classes.read(className));
  }

  private @Nullable Layout peekCompletion(String className) {
    return completion(globals.classes.peek(className));
  }

  private @Nullable Layout completion(@Nullable ClassDef found) {
    return found != null && found.completes() && release.has(LanguageTrait.LATER_PARENTS)
        ? found.body().layout(this)
        : null;
  }

  @Override
  public List<Def> instancesOf(String className, Predicate<String> wanted) {
    onNewName.accept(Records.membersKey(className));
    return census.instancesOf(className, wanted, this);
  }

  @Override
  public @Nullable Value fold(Call.Site site, Value[] operands, Context context) {
    return Folding.fold(site, operands, context);
  }

  @Override
  public Def instantiate(Instance instance) {
    Cell<Def> cell = globals.instances.cell(instance);
    Def def = journal.read(cell);
    if (def == null) {
      Limit.RECURSION.check(++depth);
      try {
        def = new Definer(this).instantiate(instance);
      } finally {
        depth--;
      }
      journal.write(cell, def);
    }
    return def;
  }

  @Override
  public String spell(Ticket ticket) {
    return Records.ANONYMOUS_PREFIX + journal.numberOf(ticket);
  }

  @Override
  public String nameOf(Def def) {
    return def.isAnonymous() ? spell(numbering.ticketOf(def)) : def.name();
  }

  @Override
  public void spend(long more) {
    steps += more;
    if (steps > nextCheck) {
      nextCheck = steps + STEPS_BETWEEN_CHECKS;
      Limit.STATEMENT_STEPS.check(steps);
      monitor.checkCancelled();
    }
  }

  @Override
  public void store(long count) {
    journal.store(count);
  }
}
