package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.encoding.EncodingStyle;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.GeneratorTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code bad-assembler-predicate}. */
public final class BadAssemblerPredicate implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-assembler-predicate",
          Group.BUILD_ERRORS,
          "The condition of an `AssemblerPredicate` is not made of features.",
          """
          The condition is `(all_of ...)` or `(any_of ...)` with at least one argument. Each
          argument is a `SubtargetFeature`, a `(not ...)` of one argument, or another such
          condition. A common slip is to name the `Predicate` in place of its feature.

          A printer with `PassSubtarget` tests the predicates of the aliases that it prints, and
          cannot test nested conditions.
          """,
          example("HasMul"),
          example("FeatureMul"));

  /** The predicates of the instructions that the disassembler may decode. */
  private static final Question<Set<Value>> OF_DECODED =
      RuleContext.question(
          "predicates of decoded instructions",
          backend ->
              backend.defsOf("Instruction").stream()
                  .filter(def -> EncodingStyle.isReal(def) && def.isSet("Inst"))
                  .filter(def -> !def.has("isCodeGenOnly") && !def.has("isAsmParserOnly"))
                  .flatMap(def -> def.list("Predicates").elements().stream())
                  .collect(Collectors.toSet()));

  private static String example(String argument) {
    return """
        def HasMAC : Predicate<"Subtarget->hasMul() && Subtarget->hasFPU()">,
                     AssemblerPredicate<(all_of %s, FeatureFPU)>;
        """
        .formatted(argument);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(
        BackEnd.ASM_MATCHER,
        BackEnd.ASM_WRITER,
        BackEnd.DISASSEMBLER,
        BackEnd.EMITTER,
        BackEnd.INSTR_INFO);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("Predicate"), this::check);
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("InstAlias"), this::checkPrinted);
  }

  /** Whether the assembler has a bit for a predicate. One that is always true has none. */
  static boolean isForAssembler(Def predicate) {
    return predicate.has("AssemblerMatcherPredicate") && !predicate.text("CondString").isEmpty();
  }

  private void check(Def predicate, RuleContext backend, FindingLog log) {
    if (!predicate.has("AssemblerMatcherPredicate")) {
      return;
    }
    List<Diagnostic> findings = new ArrayList<>(0);
    checkCondition(predicate.get("AssemblerCondDag"), predicate.span(), findings);
    if (findings.isEmpty()) {
      return;
    }
    List<BackEnd> stopped = new ArrayList<>();
    if (isForAssembler(predicate)) {
      boolean inInfo = backend.release().has(GeneratorTrait.FEATURES_IN_INSTRUCTION_INFO);
      stopped.addAll(List.of(inInfo ? BackEnd.INSTR_INFO : BackEnd.EMITTER, BackEnd.ASM_MATCHER));
    }
    if (backend.ask(OF_DECODED).contains(predicate)) {
      stopped.add(BackEnd.DISASSEMBLER);
    }
    if (!stopped.isEmpty()) {
      findings.forEach(
          finding -> log.add(RecordPlaces.within(predicate, finding).stopping(stopped), predicate));
    }
  }

  private static void checkCondition(Value condition, Span place, List<Diagnostic> findings) {
    if (!(condition instanceof DagValue dag)) {
      if (!isFeature(condition) && condition != FailedValue.FAILED) {
        String message =
            "'%s' is no SubtargetFeature, and the assembler can test nothing else. Name the feature.";
        findings.add(PAGE.finding(message.formatted(condition), place));
      }
    } else if (isList(dag) || isNegation(dag)) {
      for (int i = 0; i < dag.size(); i++) {
        checkCondition(dag.argument(i), dag.argumentSpan(i), findings);
      }
    } else {
      String message =
          "A condition is (all_of ...) or (any_of ...) with at least one feature, or (not ...) with just one.";
      findings.add(PAGE.finding(message, dag.span()));
    }
  }

  private void checkPrinted(Def alias, RuleContext backend, FindingLog log) {
    for (Def predicate : alias.defs("Predicates")) {
      if (predicate.has("AssemblerMatcherPredicate")
          && !isFlat(predicate.dag("AssemblerCondDag"))
          && alias.integer("EmitPriority") > 0
          && alias.dag("ResultInst").operator() instanceof Def instruction
          && backend.ask(AssemblyQuestions.ASSEMBLY).printers().stream()
              .anyMatch(
                  printer ->
                      printer.knowsSubtarget() && BadAlias.prints(printer, alias, instruction))) {
        String message =
            "The printer cannot test '%s', since its condition is more than one list of features. Give this alias the priority 0, or a simpler predicate.";
        log.add(
            PAGE.finding(message.formatted(predicate.name()), alias.span())
                .withRelated("the predicate", predicate.span())
                .stopping(AssemblyQuestions.WRITER),
            alias);
      }
    }
  }

  /** The printer also takes {@code (any_of A, (op B, C))}, as if it were one list. */
  private static boolean isFlat(DagValue condition) {
    List<Value> terms = new ArrayList<>(List.of(condition.arguments()));
    if (operatorOf(condition).equals("any_of")
        && terms.size() == 2
        && terms.get(1) instanceof DagValue rest) {
      terms.remove(1);
      terms.addAll(List.of(rest.arguments()));
    }
    return isList(condition)
        && terms.stream()
            .map(term -> term instanceof DagValue dag && isNegation(dag) ? dag.argument(0) : term)
            .allMatch(BadAssemblerPredicate::isFeature);
  }

  private static boolean isFeature(Value value) {
    return value instanceof Def def && def.isA("SubtargetFeature");
  }

  private static boolean isList(DagValue dag) {
    return dag.size() > 0 && List.of("all_of", "any_of").contains(operatorOf(dag));
  }

  private static boolean isNegation(DagValue dag) {
    return dag.size() == 1 && operatorOf(dag).equals("not");
  }

  private static String operatorOf(DagValue dag) {
    return dag.operator() instanceof Def operator ? operator.name() : "";
  }
}
