package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.check.schedule.ScheduleQuestions;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.isel.reach.Selectors;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Memory;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.thread.Task;
import dev.tdlens.compiler.thread.Workers;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs all rules on one root, again after each edit. Only the checks that read something which the
 * edit changed really run. One thread at a time may use it.
 */
public final class Checker {
  /**
   * What the rules found.
   *
   * @param runs how often each question, and each rule by its code, really ran
   */
  public record Result(
      List<Diagnostic> diagnostics,
      DeadEntries dead,
      Optional<Timetable> schedule,
      Map<String, Integer> runs) {}

  /** What the earlier phases hand to the rules. */
  public record Inputs(
      Program program,
      PatternSet patterns,
      CppFacts cpp,
      CompileOptions options,
      Optional<GlobalQuestions.WiderRoot> wider) {
    private void giveTo(Answers answers) {
      answers.give(BackendQuestions.PROGRAM, program);
      answers.give(BackendQuestions.PATTERNS, patterns);
      answers.give(BackendQuestions.CPP, cpp);
      answers.give(BackendQuestions.BUILD, options.build());
      answers.give(BackendQuestions.ENABLED_RULES, options.enabledRules());
      answers.give(GlobalQuestions.WIDER_ROOT, wider);
      answers.give(
          Selectors.OF_BACKEND, Selectors.of(options.build(), patterns.target().records()));
    }
  }

  /** What one lane has found, and the answer that the result takes from it, if any. */
  private record Share<V>(CollectedFindings found, Optional<V> answer, Map<String, Integer> runs) {}

  /** Some rules with a memory of their own, so that they can run beside those of another lane. */
  private static final class Lane {
    private final Agenda agenda;
    private volatile Memory memory;

    Lane(Agenda agenda, Memory memory) {
      this.agenda = agenda;
      this.memory = memory;
    }

    <V> Share<V> run(Inputs inputs, Function<Answers, Optional<V>> wanted, Monitor monitor) {
      monitor.checkCancelled();
      Answers answers = new Answers(memory, monitor);
      inputs.giveTo(answers);
      CollectedFindings found = new CollectedFindings();
      try {
        Optional<V> answer = wanted.apply(answers);
        inputs.cpp.prepare(monitor);
        agenda.run(answers, found);
        memory = answers.finish();
        return new Share<>(found, answer, answers.runs());
      } catch (CancellationException stale) {
        memory = answers.abandon();
        throw stale;
      }
    }
  }

  private static final Agenda ON_SELECTION = new Agenda(Rules.ON_SELECTION);
  private static final Agenda ON_INSTRUCTIONS = new Agenda(Rules.ON_INSTRUCTIONS);
  private static final Agenda ON_SCHEDULES = new Agenda(Rules.ON_SCHEDULES);

  private final Lane selection;
  private final Lane instructions;
  private final Lane schedules;

  /**
   * The keys of the entries that the last findings were about. It is replaced, and never changed.
   */
  private IdentityHashMap<PatternEntry, String> keys = new IdentityHashMap<>();

  public Checker() {
    this(Memory.EMPTY, Memory.EMPTY, Memory.EMPTY);
  }

  private Checker(Memory ofSelection, Memory ofInstructions, Memory ofSchedules) {
    selection = new Lane(ON_SELECTION, ofSelection);
    instructions = new Lane(ON_INSTRUCTIONS, ofInstructions);
    schedules = new Lane(ON_SCHEDULES, ofSchedules);
  }

  /** A checker that remembers what this one does, and leaves it alone. */
  public Checker fork() {
    Checker fork = new Checker(selection.memory, instructions.memory, schedules.memory);
    fork.keys = keys;
    return fork;
  }

  /** The answers that the last check left about instructions, proofs among them. */
  public Memory memory() {
    return instructions.memory;
  }

  /**
   * Runs the rules. A cancelled check may leave another core to finish its step, which can only add
   * to what is remembered.
   *
   * @param selectionFirst whether the other rules wait for {@link Rules#ON_SELECTION}, which then
   *     share no core, cache or collection with them
   * @param afterSelection is offered the findings of {@link Rules#ON_SELECTION} as soon as they are
   *     known, on this thread
   */
  public Result check(
      Inputs inputs,
      Monitor monitor,
      boolean selectionFirst,
      Consumer<Supplier<List<Diagnostic>>> afterSelection) {
    Task<Share<Void>> onInstructions =
        Workers.prepare(() -> instructions.run(inputs, answers -> Optional.empty(), monitor));
    Task<Share<Timetable>> onSchedules =
        Workers.prepare(
            () ->
                schedules.run(inputs, answers -> answers.ask(ScheduleQuestions.SCHEDULE), monitor));
    if (!selectionFirst) {
      onInstructions.offer();
      onSchedules.offer();
    }
    Share<DeadEntries> first =
        selection.run(
            inputs, answers -> Optional.of(answers.ask(Reachability.DEAD_ENTRIES)), monitor);
    IdentityHashMap<PatternEntry, String> used = new IdentityHashMap<>();
    Function<PatternEntry, String> keyOf =
        entry ->
            used.computeIfAbsent(
                entry,
                key ->
                    Objects.requireNonNullElseGet(keys.get(key), () -> PatternPlaces.keyOf(key)));
    afterSelection.accept(() -> first.found.list(inputs.patterns, keyOf));
    onInstructions.offer();
    Share<Timetable> last = onSchedules.join();
    CollectedFindings all = new CollectedFindings();
    Map<String, Integer> runs = new HashMap<>();
    for (Share<?> share : List.of(first, onInstructions.join(), last)) {
      all.addAll(share.found);
      share.runs.forEach((name, count) -> runs.merge(name, count, Math::max));
    }
    List<Diagnostic> found = all.list(inputs.patterns, keyOf);
    keys = used;
    return new Result(found, first.answer.orElseThrow(), last.answer, runs);
  }
}
