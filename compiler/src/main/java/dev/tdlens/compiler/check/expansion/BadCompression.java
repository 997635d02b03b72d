package dev.tdlens.compiler.check.expansion;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.isel.pattern.BackendQuestions;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.release.GeneratorTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** {@code bad-compression}. */
public final class BadCompression implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-compression",
          Group.BUILD_ERRORS,
          "A `CompressPat` does not fit its two instructions.",
          """
          The second instruction is smaller than the first. Each side gives one argument for each operand
          that is not tied: a register or a sub-class of the operand's class, or a number or operand type for
          an immediate. Each `$name` stands on both sides, with one type.

          The generated code tests an immediate by the `MCOperandPredicate` and the `ImmediateCode` of its
          type, and a feature by a flat `all_of` or `any_of`. It needs `PassSubtarget` in the `AsmWriter`.
          """,
          example("F0"),
          example("R0"));

  private static String example(String register) {
    return """
        def CLR : Inst<(outs GPR:$d), (ins), "clr $d"> { let Size = 2; }
        def : CompressPat<(ADD GPR:$d, R0, %s), (CLR GPR:$d)>;
        """
        .formatted(register);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.COMPRESS_INST_EMITTER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("CompressPat"), this::check);
    plan.once(this::checkWriter);
  }

  private void checkWriter(RuleContext backend, FindingLog log) {
    if (backend.defsOf("CompressPat").isEmpty()) {
      return;
    }
    Def target = backend.defsOf("Target").get(0);
    for (Def writer : target.defs("AssemblyWriters").stream().limit(1).toList()) {
      if (writer.integer("PassSubtarget") == 0) {
        String message =
            "Compression depends on features, so the target's first AsmWriter must set PassSubtarget = 1.";
        log.add(
            PAGE.finding(message, Rejection.placeOf(target, "AssemblyWriters"))
                .withRelated("the writer", writer.span()),
            target);
      }
    }
  }

  private void check(Def pattern, RuleContext backend, FindingLog log) {
    BiConsumer<String, Span> report =
        (message, place) ->
            log.add(
                PAGE.finding(message, place).withRelated("in this CompressPat", pattern.span()),
                pattern);
    CompressSide wide = CompressSide.read(pattern.dag("Input"), backend, report);
    CompressSide narrow = CompressSide.read(pattern.dag("Output"), backend, report);
    if (wide == null || narrow == null) {
      return;
    }
    long from = wide.instruction().integer("Size");
    long to = narrow.instruction().integer("Size");
    if (to >= from) {
      String message =
          "'%s' has Size %d, which is no less than the %d of '%s'. The compressed instruction comes second."
              .formatted(narrow.instruction().label(), to, from, wide.instruction().label());
      log.add(PAGE.finding(message, pattern.span()), pattern);
    }
    checkNames(wide, narrow, report);
    boolean bothWays = pattern.find("isCompressOnly") != BitValue.ONE;
    checkImmediates(narrow, List.of("MCOperandPredicate", "ImmediateCode"), backend, log);
    checkFeatures(pattern, log);
    checkFeatures(narrow.instruction(), log);
    if (bothWays) {
      checkImmediates(wide, List.of("MCOperandPredicate"), backend, log);
      checkFeatures(wide.instruction(), log);
    }
  }

  private static void checkNames(
      CompressSide wide, CompressSide narrow, BiConsumer<String, Span> report) {
    for (CompressSide.Argument own : wide.variables()) {
      CompressSide.Argument other = narrow.variable(own.name());
      if (own.name().isEmpty()) {
        continue;
      }
      if (other == null) {
        String message =
            "$%s is not passed to '%s', so its value would be lost. Pass it, or fix its value here.";
        report.accept(message.formatted(own.name(), narrow.instruction().label()), own.place());
      } else if (other.value() != own.value()) {
        String message = "$%s is a '%s' here and a '%s' in the compressed form. Give it one type.";
        report.accept(message.formatted(own.name(), own.value(), other.value()), own.place());
      }
    }
    for (CompressSide.Argument own : narrow.variables()) {
      if (own.name().isEmpty() || wide.variable(own.name()) == null) {
        String message = "This argument gets no value. Give it the $name of one in the first dag.";
        report.accept(message, own.place());
      }
    }
  }

  /** The side that is built needs a test for each of its immediates. */
  private static void checkImmediates(
      CompressSide side, List<String> fields, RuleContext backend, FindingLog log) {
    for (CompressSide.Argument argument : side.arguments()) {
      List<Def> types = new ArrayList<>(List.of(argument.slot().type().def()));
      if (argument.value() instanceof Def written
          && backend.release().has(GeneratorTrait.COMPRESSIONS_BY_PART)) {
        types.add(written);
      }
      if (Slot.isFixed(argument.value()) || !types.stream().allMatch(t -> t.isA("Operand"))) {
        continue;
      }
      for (Def type : types) {
        List<String> lacking = fields.stream().filter(field -> !type.isSet(field)).toList();
        if (!lacking.isEmpty()) {
          String message =
              "A CompressPat builds a '%s', so that needs an %s to say which values fit."
                  .formatted(type.label(), String.join(" and an ", lacking));
          log.add(
              PAGE.finding(message, type.span()).withRelated("it is built here", argument.place()),
              type);
        }
      }
    }
  }

  private static void checkFeatures(Def guarded, FindingLog log) {
    for (Def predicate : guarded.defs("Predicates")) {
      if (predicate.bit("AssemblerMatcherPredicate")
          && !isFlat(predicate.dag("AssemblerCondDag"))) {
        String message =
            "Compression can test only one all_of or any_of of features and (not feature). Write the"
                + " condition of '%s' so, or split it into several predicates.";
        log.add(
            PAGE.finding(message.formatted(predicate.label()), predicate.span())
                .withRelated("a compression needs it here", guarded.span()),
            predicate);
      }
    }
  }

  private static boolean isFlat(DagValue condition) {
    return Set.of("all_of", "any_of").contains(condition.operator().toString())
        && condition.size() > 0
        && Stream.of(condition.arguments())
            .map(
                term ->
                    term instanceof DagValue not
                            && not.operator().toString().equals("not")
                            && not.size() == 1
                        ? not.argument(0)
                        : term)
            .allMatch(term -> term instanceof Def feature && feature.isA("SubtargetFeature"));
  }
}
