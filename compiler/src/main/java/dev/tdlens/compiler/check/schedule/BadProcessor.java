package dev.tdlens.compiler.check.schedule;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.GeneratorTrait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code bad-processor}. */
public final class BadProcessor implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-processor",
          Group.BUILD_ERRORS,
          "A processor, a feature or a part of a processor is defined twice, or is empty.",
          """
          `-mcpu` and `-mattr` find processors and features by name, so no two may share one. The same holds
          for the functions of `TIIPredicate` and `STIPredicateDecl`. A model has at most one retire control
          unit, load queue and store queue, and its register files are not empty. An instruction is in at
          most one equivalence class of an `STIPredicate`.
          """,
          example("tiny"),
          example("large"));

  private static String example(String name) {
    return """
        def : Processor<"tiny", NoItineraries, []>;
        def : Processor<"%s", NoItineraries, [FeatureMul]>;
        """
        .formatted(name);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return ScheduleQuestions.READERS;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.once(this::checkNames);
    plan.once(this::checkParts);
    plan.once(this::checkEquivalences);
  }

  private void checkNames(RuleContext backend, FindingLog log) {
    if (backend.release().has(GeneratorTrait.DISTINCT_SUBTARGET_NAMES)) {
      checkNames(backend.defsOf("Processor"), "Name", "processor", backEnds(), log);
      List<Def> named =
          backend.defsOf("SubtargetFeature").stream()
              .filter(feature -> !feature.string("Name").isEmpty())
              .toList();
      checkNames(named, "Name", "feature", List.of(BackEnd.SUBTARGET), log);
    }
    checkNames(backend.defsOf("TIIPredicate"), "FunctionName", "function", backEnds(), log);
    checkNames(backend.defsOf("STIPredicateDecl"), "Name", "function", backEnds(), log);
  }

  private static void checkNames(
      List<Def> defs, String field, String noun, List<BackEnd> stopped, FindingLog log) {
    Map<String, Def> first = new HashMap<>();
    for (Def each : defs) {
      Def earlier = first.putIfAbsent(each.string(field), each);
      if (earlier != null) {
        String message =
            "Another %s is called \"%s\". Rename one of them.".formatted(noun, each.string(field));
        log.add(repeated(message, each, earlier).stopping(stopped), each);
      }
    }
  }

  private void checkParts(RuleContext backend, FindingLog log) {
    for (String kind : List.of("RetireControlUnit", "LoadQueue", "StoreQueue")) {
      Map<Def, Def> first = new HashMap<>();
      for (Def part : backend.defsOf(kind)) {
        Def model = part.def("SchedModel");
        Def earlier = first.putIfAbsent(model, part);
        if (earlier != null) {
          String message = "'%s' has a %s already. Remove one.".formatted(model.label(), kind);
          log.add(repeated(message, part, earlier), part);
        }
      }
    }
    for (Def file : backend.defsOf("RegisterFile")) {
      if (file.integer("NumPhysRegs") == 0) {
        String message = "This register file has no registers. Give their number, or remove it.";
        log.add(PAGE.finding(message, file.span()), file);
      }
    }
  }

  private void checkEquivalences(RuleContext backend, FindingLog log) {
    for (Def each : backend.defsOf("InstructionEquivalenceClass")) {
      if (each.list("Opcodes").size() == 0) {
        log.add(PAGE.finding("This class has no instruction. Add one.", each.span()), each);
      }
    }
    Map<List<Value>, Def> first = new HashMap<>();
    for (Def predicate : backend.defsOf("STIPredicate")) {
      for (Def each : predicate.defs("Classes")) {
        for (Def opcode : each.defs("Opcodes")) {
          List<Value> key =
              List.of(predicate.get("Declaration"), predicate.get("SchedModel"), opcode);
          Def earlier = first.putIfAbsent(key, each);
          if (earlier != null) {
            String message =
                "'%s' is listed twice for this predicate and model. Remove one of the two."
                    .formatted(opcode.label());
            log.add(repeated(message, each, earlier), each);
          }
        }
      }
    }
  }

  private static Diagnostic repeated(String message, Def later, Def earlier) {
    return PAGE.finding(message, later.span()).withRelated("the other one", earlier.span());
  }
}
