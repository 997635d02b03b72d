package dev.tdlens.compiler.eval;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.eval.expand.Globals;
import dev.tdlens.compiler.eval.memo.Memo;
import dev.tdlens.compiler.eval.problem.NameAdvice;
import dev.tdlens.compiler.eval.problem.Problem;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.release.NameChange;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns the problems of one revision into diagnostics. What depends on the whole program is added
 * here and not in memos: whether an error only follows from another, and what was meant.
 */
final class ProblemReport {
  /** One place, expanded many times, gives at most so many different messages. */
  private static final int MOST_AT_ONE_PLACE = 3;

  /** Each suggestion searches all names, so only the first errors get one. */
  private static final int MOST_SUGGESTIONS = 20;

  private final Program program;
  private final Losses losses = new Losses();
  private final List<Problem> problems = new ArrayList<>();
  private final Map<Span, List<String>> messagesByPlace = new HashMap<>();

  ProblemReport(Program program) {
    this.program = program;
  }

  /** Takes in what the unit at a place did. */
  void add(Memo.Outcome outcome, Span unit) {
    for (int i = 0; i < outcome.problems().size(); i++) {
      Problem problem = outcome.problems().get(i);
      if ((problem.missing() == null || !losses.mayInclude(problem.missing().name()))
          && isNew(problem)) {
        problems.add(problem);
      }
    }
    if (outcome.lostRecords()) {
      lose(unit);
    }
  }

  /** Notes that the unit at a place declared less than it should have. */
  void lose(Span unit) {
    losses.addStatement(program.locate(unit).text());
  }

  void loseAnything() {
    losses.addAnything();
  }

  /** The problems up to now, without the advice that needs the whole program. */
  List<Diagnostic> soFar() {
    return problems.stream().map(this::placed).toList();
  }

  Evaluation conclude(
      Records records,
      Globals globals,
      Map<String, Evaluation.DeclaredClass> llvmClasses,
      int statementsRun) {
    List<String> misspeltClasses =
        problems.stream()
            .map(Problem::missing)
            .filter(missing -> missing != null && missing.namespace() == Problem.Namespace.CLASS)
            .map(Problem.Missing::name)
            .limit(MOST_SUGGESTIONS)
            .toList();
    Set<String> lostClasses = losses.classes(globals, misspeltClasses);
    return new Evaluation(
        records, diagnostics(globals), losses.isEmpty(), lostClasses, llvmClasses, statementsRun);
  }

  private boolean isNew(Problem problem) {
    Diagnostic diagnostic = problem.diagnostic();
    Span place = problem.cause() != null ? problem.cause() : diagnostic.span();
    List<String> messages = messagesByPlace.computeIfAbsent(place, unused -> new ArrayList<>());
    return messages.size() < MOST_AT_ONE_PLACE
        && !messages.contains(diagnostic.message())
        && messages.add(diagnostic.message());
  }

  private List<Diagnostic> diagnostics(Globals globals) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    for (Problem problem : problems) {
      Diagnostic diagnostic = placed(problem);
      if (problem.missing() != null
          && (diagnostics.size() < MOST_SUGGESTIONS
              || NameChange.covers(problem.missing().name()))) {
        diagnostic = advised(diagnostic, problem.missing(), globals);
      }
      diagnostics.add(NameAdvice.withDeletion(diagnostic, program.locate(diagnostic.span())));
    }
    return List.copyOf(diagnostics);
  }

  /**
   * An error in an expression stays on its record's line, where {@code llvm-tblgen} reports it, and
   * narrows to the expression when that is on the same line.
   */
  private Diagnostic placed(Problem problem) {
    Diagnostic diagnostic = problem.diagnostic();
    Span cause = problem.cause();
    if (cause == null) {
      return diagnostic;
    }
    boolean sameLine =
        cause.anchor().path().equals(diagnostic.span().anchor().path())
            && program.locate(cause).line() == program.locate(diagnostic.span()).line();
    return sameLine ? diagnostic.at(cause) : diagnostic.withRelated("in this expression", cause);
  }

  private Diagnostic advised(Diagnostic diagnostic, Problem.Missing missing, Globals globals) {
    List<String> names = new ArrayList<>(globals.namesIn(missing.namespace()));
    if (names.contains(missing.name())) {
      return diagnostic.saying(" It is defined further on; move that definition above this use.");
    }
    names.addAll(missing.localNames());
    return program.locate(diagnostic.span()).text().equals(missing.name())
        ? NameAdvice.on(diagnostic, missing.name(), names)
        : diagnostic.saying(Spelling.hint(missing.name(), names));
  }
}
