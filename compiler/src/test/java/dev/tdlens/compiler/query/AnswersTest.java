package dev.tdlens.compiler.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tdlens.compiler.diagnostic.Monitor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Questions run again just when what they read has changed. */
class AnswersTest {
  private static final Question<Integer> NUMBER = Question.input("number");
  private static final Question<List<Integer>> LIST = Question.input("list");
  private static final Question<Boolean> ODD =
      Question.of("odd", answers -> answers.ask(NUMBER) % 2 == 1);
  private static final Question<String> WORD =
      Question.of("word", answers -> answers.ask(ODD) ? "odd" : "even");
  private static final Question<Integer> SHARE =
      Question.of("share", answers -> 12 / answers.ask(NUMBER));
  private static final Question<Integer> SHARE_OR_NONE =
      Question.of(
          "share or none",
          answers -> {
            try {
              return answers.ask(SHARE);
            } catch (ArithmeticException byZero) {
              return -1;
            }
          });
  private static final Question.Family<Integer, Integer> CIRCLE =
      Question.family("circle", (answers, key) -> answers.ask(AnswersTest.CIRCLE.about(1 - key)));

  private Memory memory = Memory.EMPTY;

  private Answers revision(int number) {
    Answers answers = new Answers(memory, Monitor.NONE);
    answers.give(NUMBER, number);
    return answers;
  }

  private <V> Map<String, Integer> runsFor(int number, Question<V> question, V expected) {
    Answers answers = revision(number);
    assertThat(answers.ask(question)).isEqualTo(expected);
    memory = answers.finish();
    return answers.runs();
  }

  @Test
  void anUnchangedAnswerSparesItsReaders() {
    assertThat(runsFor(1, WORD, "odd")).containsOnlyKeys("odd", "word");
    assertThat(runsFor(1, WORD, "odd")).isEmpty();
    assertThat(runsFor(3, WORD, "odd")).containsOnlyKeys("odd");
    assertThat(runsFor(4, WORD, "even")).containsOnlyKeys("odd", "word");
  }

  @Test
  void aRevisionLeavesItsMemoryAsItWas() {
    runsFor(1, WORD, "odd");
    assertThat(revision(2).ask(WORD)).isEqualTo("even");
    assertThat(runsFor(1, WORD, "odd")).isEmpty();
  }

  @Test
  void onlyAFinishedRevisionForgetsWhatItDidNotAsk() {
    runsFor(1, WORD, "odd");
    memory = revision(1).abandon();
    assertThat(runsFor(1, WORD, "odd")).isEmpty();
    memory = revision(1).finish();
    assertThat(runsFor(1, WORD, "odd")).containsOnlyKeys("odd", "word");
  }

  @Test
  void workThatCatchesAnExceptionDependsOnItsCause() {
    runsFor(4, SHARE_OR_NONE, 3);
    runsFor(0, SHARE_OR_NONE, -1);
    runsFor(6, SHARE_OR_NONE, 2);
  }

  @Test
  void aQuestionThatDependsOnItselfIsNamed() {
    assertThatThrownBy(() -> revision(1).ask(CIRCLE.about(0))).hasMessageContaining("'circle'");
  }

  @Property(tries = 50, seed = "1", shrinking = ShrinkingMode.OFF)
  void aSweepRunsJustOnNewSubjectsAndChangedReads(@ForAll long seed) {
    Sweep<Answers, Integer, String> sweep =
        new Sweep<>(
            "sweep",
            Function.identity(),
            List.of(
                new Sweep.Step<>("plain", (subject, answers, out) -> {}),
                new Sweep.Step<>(
                    "reader",
                    (subject, answers, out) -> {
                      if (subject % 3 == 0 && answers.ask(ODD) && subject % 2 == 0) {
                        out.accept(answers.ask(WORD));
                      }
                    })));
    Random random = new Random(seed);
    Set<Integer> before = Set.of();
    int numberBefore = 0;
    for (int round = 0; round < 10; round++) {
      List<Integer> subjects =
          new ArrayList<>(
              IntStream.range(0, 20).filter(i -> random.nextInt(8) > 0).boxed().toList());
      Collections.swap(subjects, 0, random.nextInt(subjects.size()));
      int number = random.nextInt(4);
      Answers answers = revision(number);
      answers.give(LIST, subjects);
      assertThat(sweep.over(LIST, answers))
          .containsExactlyElementsOf(
              subjects.stream()
                  .filter(subject -> subject % 6 == 0 && number % 2 == 1)
                  .map(subject -> new Sweep.Yield<>(subject, "odd"))
                  .toList());
      Set<Integer> due = new HashSet<>(subjects);
      due.removeAll(before);
      assertThat(answers.runs().getOrDefault("plain", 0)).isEqualTo(due.size());
      if (number % 2 != numberBefore % 2) {
        subjects.stream().filter(subject -> subject % 3 == 0).forEach(due::add);
      }
      assertThat(answers.runs().getOrDefault("reader", 0)).isEqualTo(due.size());
      memory = answers.finish();
      before = Set.copyOf(subjects);
      numberBefore = number;
    }
  }
}
