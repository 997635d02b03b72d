package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.schedule.ScheduleQuestions;
import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.global.GlobalQuestions;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.Reachability;
import dev.tdlens.compiler.isel.reach.Selectors;
import dev.tdlens.compiler.machine.schedule.Timetable;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Memory;
import dev.tdlens.compiler.source.CompileOptions;
import dev.tdlens.compiler.source.Program;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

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

  private static final Agenda AGENDA = new Agenda(Rules.ALL);

  private Memory memory = Memory.EMPTY;

  /** A checker that remembers what this one does, and leaves it alone. */
  public Checker fork() {
    Checker fork = new Checker();
    fork.memory = memory;
    return fork;
  }

  /** The answers that the last check left. */
  public Memory memory() {
    return memory;
  }

  public Result check(
      Program program,
      PatternSet patterns,
      CppFacts cpp,
      CompileOptions options,
      Optional<GlobalQuestions.WiderRoot> wider,
      Monitor monitor) {
    Build build = options.build();
    Answers answers = new Answers(memory, monitor);
    answers.give(BackendQuestions.PROGRAM, program);
    answers.give(BackendQuestions.PATTERNS, patterns);
    answers.give(BackendQuestions.CPP, cpp);
    answers.give(BackendQuestions.BUILD, build);
    answers.give(BackendQuestions.ENABLED_RULES, options.enabledRules());
    answers.give(GlobalQuestions.WIDER_ROOT, wider);
    Selectors selectors = Selectors.of(build, patterns.target().records());
    answers.give(Selectors.OF_BACKEND, selectors);
    CollectedFindings found = new CollectedFindings();
    DeadEntries dead;
    Optional<Timetable> schedule;
    try {
      dead = answers.ask(Reachability.DEAD_ENTRIES);
      cpp.prepare(monitor);
      AGENDA.run(answers, found);
      schedule = answers.ask(ScheduleQuestions.SCHEDULE);
    } catch (CancellationException stale) {
      memory = answers.abandon();
      throw stale;
    }
    memory = answers.finish();
    return new Result(found.list(patterns), dead, schedule, answers.runs());
  }
}
