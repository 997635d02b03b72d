package dev.tdlens.compiler;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.eval.Evaluation;
import dev.tdlens.compiler.eval.problem.Codes;
import dev.tdlens.compiler.eval.term.Operator;
import dev.tdlens.compiler.machine.fault.NeededFields;
import dev.tdlens.compiler.machine.fault.NeededFields.Need;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.parse.Tokens;
import dev.tdlens.grammar.text.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the signs that LLVM's own includes are newer than tdlens: operators that it does not know,
 * and fields that it needs and that are gone. Neither is the user's error. Any other error in those
 * files stays one, since the authors of backends edit them too.
 */
public final class NewerLlvm {
  /**
   * One thing that was not understood.
   *
   * @param what a phrase such as "the operator !sort"
   * @param place where it first stands
   */
  public record Sign(String what, Location place) {}

  private NewerLlvm() {}

  /** The signs in an analysis, each once: first the operators, then the fields. */
  public static List<Sign> signsIn(Analysis analysis) {
    Program program = analysis.program();
    Evaluation evaluation = analysis.evaluation();
    Map<String, Sign> signs = new LinkedHashMap<>();
    for (List<Diagnostic> errors : List.of(program.diagnostics(), evaluation.diagnostics())) {
      for (Diagnostic error : errors) {
        operatorBehind(error, program).ifPresent(sign -> signs.putIfAbsent(sign.what(), sign));
      }
    }
    for (Need need : missingFields(evaluation, analysis.options().release())) {
      String what =
          "the class %s without its field %s"
              .formatted(need.className(), String.join(" or ", need.names()));
      Location place = program.locate(evaluation.llvmClass(need.className()).orElseThrow().span());
      signs.putIfAbsent(need.names().get(need.names().size() - 1), new Sign(what, place));
    }
    return List.copyOf(signs.values());
  }

  /** Whether an error of the parser or the evaluator is only such a sign. */
  static boolean excuses(Diagnostic error, Program program) {
    return operatorBehind(error, program).isPresent();
  }

  /** The fields that LLVM's own classes lack. Only a root with LLVM's target classes needs any. */
  static List<Need> missingFields(Evaluation evaluation, LlvmRelease release) {
    List<Need> missing = new ArrayList<>();
    if (evaluation.llvmClass("Target").isPresent()) {
      for (NeededFields.Cost cost : NeededFields.Cost.values()) {
        for (Need need : NeededFields.costing(cost)) {
          evaluation
              .llvmClass(need.className())
              .filter(declared -> need.isMissingFrom(declared.layout(), release))
              .ifPresent(declared -> missing.add(need));
        }
      }
    }
    return missing;
  }

  /** A new operator may also have a syntax of its own, as {@code !switch} had. */
  private static Optional<Sign> operatorBehind(Diagnostic error, Program program) {
    boolean syntax = error.code().equals(Codes.SYNTAX_ERROR);
    if ((!syntax && !error.code().equals(Codes.UNKNOWN_NAME))
        || !program.belongsToLlvm(error.span().anchor().path())) {
      return Optional.empty();
    }
    Location place = program.locate(error.span());
    for (Program.Part part : program.partsOf(place.file().path())) {
      Tokens tokens = part.parsed().tokens();
      int at = syntax ? tokens.operatorAround(place.start()) : tokens.operatorAt(place.start());
      if (at >= 0 && Operator.named(tokens.word(at)) == null) {
        return Optional.of(new Sign("the operator " + tokens.text(at), tokens.location(at)));
      }
    }
    return Optional.empty();
  }
}
