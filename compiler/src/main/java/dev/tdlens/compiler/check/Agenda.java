package dev.tdlens.compiler.check;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.DefGroup;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.query.Sweep;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FieldException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The checks of all rules, as sweeps. Those on entries share one sweep, so that each entry is
 * fetched from memory once, and so do those on instructions.
 */
final class Agenda {
  /** A finding, with its def if it has one. */
  private record Reported(Diagnostic finding, @Nullable Def def) {
    void addTo(FindingLog log) {
      if (def == null) {
        log.add(finding);
      } else {
        log.add(finding, def);
      }
    }
  }

  private record Reporter(Consumer<Reported> out, UnaryOperator<Diagnostic> mark)
      implements FindingLog {
    @Override
    public void add(Diagnostic finding) {
      out.accept(new Reported(mark.apply(finding), null));
    }

    @Override
    public void add(Diagnostic finding, Def def) {
      out.accept(new Reported(mark.apply(finding), def));
    }
  }

  private static final Question<List<Def>> INSTRUCTIONS =
      BackendQuestions.DEFS_OF_CLASS.about(DefGroup.INSTRUCTIONS.className());

  /** The one subject of a check on the whole backend. */
  private static final Question<List<String>> WHOLE =
      Question.of("whole backend", answers -> List.of("backend"));

  private final List<Sweep.Step<RuleContext, PatternEntry, Diagnostic>> onEntries =
      new ArrayList<>();
  private final List<Sweep.Step<RuleContext, Def, Diagnostic>> onInstructions = new ArrayList<>();
  private final List<BiConsumer<Answers, FindingLog>> others = new ArrayList<>();
  private final Sweep<RuleContext, PatternEntry, Diagnostic> entries;
  private final Sweep<RuleContext, Def, Diagnostic> instructions;

  Agenda(List<Rule> rules) {
    rules.forEach(rule -> rule.plan(new Planner(rule)));
    entries = new Sweep<>("sweep of a root", RuleContext::new, onEntries);
    instructions = new Sweep<>("sweep of the instructions", RuleContext::new, onInstructions);
  }

  /** Hands on all findings, whether they are new or remembered. */
  void run(Answers answers, FindingLog log) {
    for (String root : answers.ask(BackendQuestions.ROOTS)) {
      entries
          .over(BackendQuestions.ENTRIES_OF_ROOT.about(root), answers)
          .forEach(found -> log.add(found.value(), found.subject().def()));
    }
    instructions
        .over(INSTRUCTIONS, answers)
        .forEach(found -> log.add(found.value(), found.subject()));
    others.forEach(check -> check.accept(answers, log));
  }

  /** Takes the checks of one rule. */
  private final class Planner implements RulePlan {
    private final String code;

    private final List<BackEnd> backEnds;
    private final boolean needsSelectionDag;
    private final boolean onByDefault;

    Planner(Rule rule) {
      code = rule.page().code();
      onByDefault = rule.page().onByDefault();
      backEnds = rule.backEnds();
      needsSelectionDag = rule.needsSelectionDag();
    }

    @Override
    public void eachEntry(Inspection<PatternEntry, Consumer<Diagnostic>> check) {
      onEntries.add(step((entry, backend, report) -> check.check(entry, backend, marking(report))));
    }

    @Override
    public void eachInstruction(Inspection<Instruction, Consumer<Diagnostic>> check) {
      onInstructions.add(
          step(
              (def, backend, report) -> {
                if (backend.symbol(def) instanceof Instruction instruction) {
                  check.check(instruction, backend, marking(report));
                }
              }));
    }

    @Override
    public <S> void each(Question<List<S>> subjects, Inspection<S, FindingLog> check) {
      Sweep.Step<RuleContext, S, Reported> step =
          step(
              (subject, backend, out) ->
                  check.check(subject, backend, new Reporter(out, this::marked)));
      Sweep<RuleContext, S, Reported> sweep =
          new Sweep<>("sweep for " + code, RuleContext::new, List.of(step));
      others.add(
          (answers, log) -> {
            if (isWanted(new RuleContext(answers))) {
              sweep.over(subjects, answers).forEach(found -> found.value().addTo(log));
            }
          });
    }

    @Override
    public void once(BiConsumer<RuleContext, FindingLog> check) {
      each(WHOLE, (whole, backend, report) -> check.accept(backend, report));
    }

    private boolean isWanted(RuleContext backend) {
      return (onByDefault || backend.ask(BackendQuestions.ENABLED_RULES).contains(code))
          && (backEnds.isEmpty() || backend.build().mayRunAny(backEnds))
          && (!needsSelectionDag || backend.selectors().selectionDag());
    }

    private Consumer<Diagnostic> marking(Consumer<Diagnostic> report) {
      return backEnds.isEmpty() ? report : finding -> report.accept(marked(finding));
    }

    private Diagnostic marked(Diagnostic finding) {
      boolean unmarked = finding.severity() == Severity.ERROR && finding.stops().isEmpty();
      return unmarked ? finding.stopping(backEnds) : finding;
    }

    private <S, V> Sweep.Step<RuleContext, S, V> step(Inspection<S, Consumer<V>> check) {
      return new Sweep.Step<>(
          code,
          (subject, backend, out) -> {
            try {
              if (isWanted(backend)) {
                check.check(subject, backend, out);
              }
            } catch (FieldException malformed) {
              // The pattern back end of llvm-tblgen does not read the field, so nothing is said.
            }
          });
    }
  }
}
