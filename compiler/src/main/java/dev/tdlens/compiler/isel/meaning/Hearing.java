package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.meaning.node.Scene;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.circuit.SmtSolver;
import dev.tdlens.compiler.query.Answers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The trials of one pattern: one for each choice of the {@linkplain Scene conventions} that it
 * meets.
 */
record Hearing(PatternEntry entry, Map<Map<String, Integer>, Proof> trials) {
  private static final int MOST_TRIALS = 36;

  static Hearing of(
      PatternEntry entry, LessonIndex index, @Nullable SmtSolver solver, Answers answers) {
    Lesson own = lessonOf(entry, answers);
    if (own != null && isAlone(own, index, answers)) {
      return new Hearing(entry, Map.of(Map.of(), Proof.DEFINITION));
    }
    Condition where = answers.ask(BackendQuestions.CPP).conditions().of(entry.availability());
    if (where.isFalse() || entry.resultIndex(0) != 0) {
      return unheard(entry, where.isFalse() ? "no subtarget has it" : "it reorders its results");
    }
    Map<Map<String, Integer>, Proof> trials = new LinkedHashMap<>();
    Deque<Map<String, Integer>> pending = new ArrayDeque<>(List.of(Map.of()));
    while (!pending.isEmpty()) {
      Scene scene = new Scene(answers, pending.remove(), false);
      Function<Scene, Proof> trial =
          in -> {
            try {
              return new Comparison(in, entry, where, index, solver).run(own);
            } catch (NoMeaning unknown) {
              return Proof.notChecked(unknown);
            }
          };
      Proof proof = trial.apply(scene);
      if (proof.kind() == Proof.Kind.REFUTED && scene.metByteOrder()) {
        Proof mirrored = trial.apply(new Scene(answers, scene.conventions(), true));
        proof = mirrored.kind() == Proof.Kind.REFUTED ? proof : mirrored;
      }
      trials.put(scene.conventions(), proof);
      if (own != null
          && trials.size() == 1
          && proof.kind() != Proof.Kind.REFUTED
          && scene.metOnlyTruth()) {
        // Such lessons are many, and the longer patterns are witnesses enough for the value of
        // true.
        break;
      }
      pending.addAll(scene.alternatives());
      if (trials.size() > MOST_TRIALS) {
        return unheard(entry, "it names too many constant registers");
      }
    }
    return new Hearing(entry, trials);
  }

  private static @Nullable Lesson lessonOf(PatternEntry entry, Answers answers) {
    Lesson own = Lesson.of(entry, true);
    return own == null || LessonIndex.isUnknown(own.instruction(), answers) ? null : own;
  }

  private static Hearing unheard(PatternEntry entry, String why) {
    return new Hearing(entry, Map.of(Map.of(), Proof.notChecked(new NoMeaning(why))));
  }

  /** Whether nothing could contradict a lesson. That holds for most, and needs no circuit. */
  private static boolean isAlone(Lesson own, LessonIndex index, Answers answers) {
    for (Lesson other : index.on(own.instruction(), answers)) {
      if (other.entry() == null || other.def() != own.def()) {
        return false;
      }
    }
    PatternNode result = Objects.requireNonNull(own.entry()).result();
    return Comparison.namesIn(result, new HashSet<>())
        .containsAll(Comparison.namesIn(own.source(), new HashSet<>()));
  }

  /** Whether it has a bearing on the verdict of any pattern. */
  boolean matters() {
    return isEverRefuted()
        || trials.values().stream().anyMatch(proof -> !proof.lessons().isEmpty());
  }

  boolean isEverRefuted() {
    return trials.values().stream().anyMatch(proof -> proof.kind() == Proof.Kind.REFUTED);
  }

  /** The verdict under the usual value of each convention. */
  Proof usual() {
    return trials.values().iterator().next();
  }

  /** The values that conventions must have if the pattern is right. */
  Set<Map.Entry<String, Integer>> needs() {
    if (!isEverRefuted()) {
      return Set.of();
    }
    Set<Map.Entry<String, Integer>> common = null;
    for (var trial : trials.entrySet()) {
      if (trial.getValue().kind() != Proof.Kind.REFUTED) {
        common = common == null ? new HashSet<>(trial.getKey().entrySet()) : common;
        common.retainAll(trial.getKey().entrySet());
      }
    }
    return common == null ? Set.of() : common;
  }

  /** It is refuted only if it is so under all conventions that the other patterns leave open. */
  Proof verdict(Conventions conventions) {
    Proof refuted = null;
    for (var trial : trials.entrySet()) {
      if (conventions.allow(trial.getKey(), entry)) {
        if (trial.getValue().kind() != Proof.Kind.REFUTED) {
          return trial.getValue();
        }
        refuted = refuted == null ? trial.getValue() : refuted;
      }
    }
    return refuted != null ? refuted : usual();
  }
}
