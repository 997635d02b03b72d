package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.cpp.fragment.Fragments;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.logic.BitFunction;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.machine.Transform;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Answers;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.Optional;

/** The C++ of immediates' predicates and transforms, as functions that a circuit can use. */
public final class ImmediateCode {
  /** The constants that are surely accepted, and those that may be. */
  record Accepted(BitFunction surely, BitFunction possibly) {}

  private record Use(List<Def> defs, ValueType type, Condition where) {}

  private static final Question.Family<Use, Accepted> ACCEPTED =
      Question.family(
          "accepted immediates",
          (answers, use) -> {
            Fragments code = answers.ask(BackendQuestions.CPP).fragments();
            Condition all = Condition.TRUE;
            for (Def predicate : use.defs) {
              all = all.and(code.accepted(predicate, use.type).membership());
            }
            return new Accepted(
                BitFunction.surely(all, use.where), BitFunction.possibly(all, use.where));
          });

  private static final Question.Family<Use, Optional<BitFunction>> TRANSFORM =
      Question.family(
          "transform of immediates",
          (answers, use) ->
              answers
                  .ask(BackendQuestions.CPP)
                  .fragments()
                  .imageOf(use.defs.get(0), use.type, use.where)
                  .flatMap(bits -> BitFunction.exactly(bits, use.where)));

  private ImmediateCode() {}

  static Accepted accepted(PatternNode immediate, Condition where, Answers answers) {
    List<Def> predicates =
        immediate.predicates().stream().map(call -> call.predicate().def()).toList();
    return answers.ask(ACCEPTED.about(new Use(predicates, immediate.type(0), where)));
  }

  /** What a transform makes of a constant of a type. */
  public static BitFunction of(
      Transform transform, ValueType type, Condition where, Answers answers) {
    return answers
        .ask(TRANSFORM.about(new Use(List.of(transform.def()), type, where)))
        .orElseThrow(() -> new NoMeaning("the C++ of " + transform.name() + " cannot be read"));
  }
}
