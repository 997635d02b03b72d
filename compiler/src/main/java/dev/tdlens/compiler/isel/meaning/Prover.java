package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.subtarget.Conditions;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.meaning.node.Exactness;
import dev.tdlens.compiler.isel.meaning.node.MeansComments;
import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.logic.circuit.SmtSolver;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Memory;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.query.Sweep;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.source.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives patterns their verdicts. Any thread may use it. */
public final class Prover {
  /** An entry with its verdict. */
  public record Judged(PatternEntry entry, Proof proof) {
    /** Whether the source has no intrinsic and none of the target's own nodes. */
    public boolean isGeneric() {
      return isGeneric(entry.source());
    }

    private static boolean isGeneric(PatternNode node) {
      boolean own =
          node.symbol() instanceof SdNode it
              && (!it.opcode().isGeneric() || it.opcode().isIntrinsic());
      return !own && node.children().stream().allMatch(Judged::isGeneric);
    }
  }

  private static final Sweep<Answers, PatternEntry, Hearing> SWEEP =
      new Sweep<>(
          "sweep of proofs",
          answers -> answers,
          List.of(
              new Sweep.Step<>(
                  "proof",
                  (entry, answers, out) -> {
                    Hearing hearing = Hearing.of(entry, LessonIndex.EXACT, null, answers);
                    if (hearing.matters()) {
                      out.accept(hearing);
                    }
                  })));

  private static final Question<Jury> JURY =
      Question.of(
          "jury",
          answers -> {
            List<Hearing> all = new ArrayList<>();
            for (String root : LessonIndex.EXACT.roots(answers)) {
              SWEEP
                  .over(LessonIndex.EXACT.entries(root), answers)
                  .forEach(found -> all.add(found.value()));
            }
            return new Jury(all);
          });

  /** What can be refuted without a solver. An edit tries only the patterns that it bears on. */
  public static final Question<List<Judged>> REFUTATIONS =
      Question.of("refutations", answers -> answers.ask(JURY).refuted());

  private final Answers answers;
  private final @Nullable SmtSolver solver;

  /** It goes on from what the rules have worked out, if their memory is given. */
  public Prover(
      Memory memory,
      Program program,
      PatternSet patterns,
      CppFacts cpp,
      @Nullable SmtSolver solver,
      Monitor monitor) {
    this.solver = solver;
    answers = new Answers(memory, monitor);
    answers.give(BackendQuestions.PROGRAM, program);
    answers.give(BackendQuestions.PATTERNS, patterns);
    answers.give(BackendQuestions.CPP, cpp);
  }

  /** The exact lessons on an instruction, the simplest first, and one of those that repeat. */
  public synchronized List<Lesson> lessonsOn(Def def) {
    List<Lesson> distinct = new ArrayList<>();
    if (answers.ask(BackendQuestions.PATTERNS).target().symbol(def) instanceof Instruction it) {
      for (Lesson lesson : LessonIndex.EXACT.on(it, answers)) {
        if (distinct.stream().noneMatch(lesson::repeats)) {
          distinct.add(lesson);
        }
      }
    }
    return distinct;
  }

  /** What refutes one of some defs without a solver, if anything does. */
  public synchronized Optional<Judged> refutationAmong(Collection<Def> defs) {
    return answers.ask(REFUTATIONS).stream()
        .filter(each -> defs.contains(each.entry.def()))
        .findFirst();
  }

  /**
   * The entry that speaks for a def, with its verdict: a refuted one, or else the least certain of
   * those that were checked. Empty if the def has no entries.
   */
  public synchronized Optional<Judged> judge(Def def) {
    List<Proof.Kind> order =
        List.of(
            Proof.Kind.REFUTED,
            Proof.Kind.AGREES,
            Proof.Kind.PROVED,
            Proof.Kind.DEFINES,
            Proof.Kind.NOT_CHECKED);
    Conditions conditions = answers.ask(BackendQuestions.CPP).conditions();
    List<PatternEntry> written =
        answers.ask(BackendQuestions.PATTERNS).entriesOf(def).stream()
            .filter(entry -> entry.variant() == 0)
            .toList();
    List<PatternEntry> available =
        written.stream().filter(entry -> !conditions.of(entry.availability()).isFalse()).toList();
    return (available.isEmpty() ? written : available)
        .stream()
            .map(entry -> new Judged(entry, judge(entry)))
            .min(Comparator.comparingInt(each -> order.indexOf(each.proof.kind())));
  }

  /** The same for every def that has entries, in the order of the defs. */
  public synchronized List<Judged> judgeAll() {
    answers.monitor().phase("Proving patterns");
    PatternSet patterns = answers.ask(BackendQuestions.PATTERNS);
    return patterns.entriesByRoot().values().stream()
        .flatMap(List::stream)
        .map(PatternEntry::def)
        .distinct()
        .sorted(Comparator.comparingInt(patterns.target().records()::idOf))
        .flatMap(def -> judge(def).stream())
        .toList();
  }

  private Proof judge(PatternEntry entry) {
    answers.monitor().checkCancelled();
    NoMeaning obstacle = Exactness.in(entry.source(), answers.ask(MeansComments.OF_NODES));
    Hearing hearing =
        Hearing.of(
            entry,
            obstacle == null ? LessonIndex.EXACT : LessonIndex.ALL,
            obstacle == null ? solver : null,
            answers);
    Proof proof = hearing.isEverRefuted() ? answers.ask(JURY).verdict(hearing) : hearing.usual();
    boolean failed = proof.kind() == Proof.Kind.REFUTED || proof.kind() == Proof.Kind.NOT_CHECKED;
    return obstacle != null && failed ? Proof.notChecked(obstacle) : proof;
  }
}
