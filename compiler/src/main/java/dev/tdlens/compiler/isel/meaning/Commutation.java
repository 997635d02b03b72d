package dev.tdlens.compiler.isel.meaning;

import dev.tdlens.compiler.isel.meaning.node.Datum;
import dev.tdlens.compiler.isel.meaning.node.NoMeaning;
import dev.tdlens.compiler.isel.meaning.node.Scene;
import dev.tdlens.compiler.isel.meaning.node.SourceReader;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.circuit.InputSearch;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Valuation;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Tests whether an instruction gives the same value when its first two inputs change places. */
public final class Commutation {
  /** A lesson by which it does not, and a clause with the values that show it. */
  public record Failure(Lesson lesson, String example) {}

  private static final int INPUTS = 40;

  public static final Question.Family<Instruction, Optional<Failure>> FAILURE =
      Question.family("commutation", Commutation::test);

  private Commutation() {}

  /** If the lessons are of two minds, the fault is in one of them and not in the instruction. */
  private static Optional<Failure> test(Answers answers, Instruction instruction) {
    Optional<Failure> first = Optional.empty();
    for (Lesson lesson : LessonIndex.EXACT.on(instruction, answers)) {
      List<String> names =
          lesson.operands().stream()
              .limit(2)
              .flatMap(each -> each.map(PatternNode::name).stream())
              .toList();
      if (names.size() == 2
          && Set.copyOf(names).size() == 2
          && lesson.source().typeCount() > 0
          && Comparison.namesIn(lesson.source(), new HashSet<>()).equals(Set.copyOf(names))) {
        try {
          Optional<Failure> failure =
              test(lesson, names.get(0), names.get(1), new Scene(answers, Map.of(), false));
          if (failure.isEmpty()) {
            return failure;
          }
          first = first.or(() -> failure);
        } catch (NoMeaning unknown) {
          return Optional.empty();
        }
      }
    }
    return first;
  }

  private static Optional<Failure> test(Lesson lesson, String first, String second, Scene scene) {
    Condition where = lesson.where(scene.answers);
    SourceReader reader = SourceReader.withInputs(scene, where, Map.of());
    Datum straight = reader.read(lesson.source());
    Datum a = Objects.requireNonNull(reader.names().get(first));
    Datum b = Objects.requireNonNull(reader.names().get(second));

    Datum crossed =
        SourceReader.withOperands(scene, where, Map.of(first, b, second, a)).read(lesson.source());
    Wire differs = straight.any(crossed, PartialBits::conflicts);
    InputSearch search = new InputSearch(scene.circuit, List.of(differs), false);
    for (int i = 0; i < INPUTS && !differs.is(0); i++) {
      if (search.next().holds(differs)) {
        Valuation inputs = search.simplify(differs);
        String example =
            "it gives %s for %s and %s, and %s for the other order"
                .formatted(
                    straight.show(inputs), a.show(inputs), b.show(inputs), crossed.show(inputs));
        return Optional.of(new Failure(lesson, example));
      }
    }
    return Optional.empty();
  }
}
