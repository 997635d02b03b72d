package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.encoding.EncodedOperand;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.McTrait;
import dev.tdlens.grammar.text.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** {@code undecodable-operand}. */
public final class UndecodableOperand implements Rule {
  private static final String EXCUSE = "-ignore-non-decodable-operands";

  /** More operands without bits than this, counted as written, are a habit and not a slip. */
  private static final int MOST_SLIPS = 20;

  private static final RulePage PAGE =
      new RulePage(
          "undecodable-operand",
          Group.BUILD_ERRORS,
          Severity.ERROR,
          true,
          "The disassembler cannot work out one of an instruction's operands.",
          """
          Unless an instruction has a `DecoderMethod`, `-gen-disassembler` decodes each operand
          from the field of its name. An operand of several parts needs either a `DecoderMethod` of
          its own or a name for each part, as in `(mem $base, $offset):$address`, and not both.

          From LLVM 22 on, an operand without bits is an error too. Declare `bits<0>` for one that
          is always the same, and give its type a `DecoderMethod` that supplies it.

          The option `%s` in `CMakeLists.txt` allows operands without
          bits. Where the build's options are not known, tdlens takes a backend with more than %d
          such operands to use the option, and says so once. In another backend, a last input
          without any field is then a warning, since the other operands are still decoded in place.
          """
              .formatted(EXCUSE, MOST_SLIPS),
          example(""),
          example("  bits<0> flags;\n"));

  /** How many operands, as written, have no bits. */
  private static final Question<Long> WITHOUT_BITS =
      RuleContext.question(
          "operands without bits",
          backend ->
              backend.ask(EncodingQuestions.DECODED).stream()
                  .flatMap(encoding -> withoutBits(encoding).stream())
                  .map(operand -> operand.whole().span())
                  .distinct()
                  .count());

  private static final Question<Boolean> IS_HABIT =
      RuleContext.question(
          "operands often lack bits",
          backend -> lacksOptions(backend) && backend.ask(WITHOUT_BITS) > MOST_SLIPS);

  private static Example example(String field) {
    return EncodingQuestions.example(
        """
        def CLC : Word<(outs CCR:$flags), (ins), "clc"> {
        %s  let Inst = 0x7001;
        }
        """
            .formatted(field));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.DISASSEMBLER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(EncodingQuestions.DECODED, this::check);
    plan.once(this::tellOfHabit);
  }

  /** Whether this rule reports the operands of an encoding that have no bits. */
  static boolean demandsBits(Encoding encoding, RuleContext backend) {
    return isGenerated(encoding)
        && backend.release().has(McTrait.STRICT_DECODERS)
        && backend.build().possibleRunsOf(BackEnd.DISASSEMBLER).stream()
            .anyMatch(run -> !run.options().contains(EXCUSE))
        && !backend.ask(IS_HABIT);
  }

  private static boolean lacksOptions(RuleContext backend) {
    return backend.build().possibleRunsOf(BackEnd.DISASSEMBLER).stream()
        .allMatch(run -> run.options().isEmpty());
  }

  /**
   * A decoder that leaves out the last input still gives the other operands their places, so a
   * build may well let that pass. Not so if a field shows that the operand was meant to have bits.
   */
  private static boolean isLikelyExcused(EncodedOperand operand, Encoding encoding) {
    Instruction instruction = encoding.instruction();
    int last = instruction.operands().size() - 1;
    return last >= instruction.outputCount()
        && instruction.operands().get(last).name().equals(operand.name())
        && operand.fieldIn(encoding) == null
        && spareField(encoding).isEmpty();
  }

  private static Optional<String> spareField(Encoding encoding) {
    return encoding.slices().stream()
        .map(Encoding.Slice::name)
        .filter(field -> !FieldWithoutOperand.hasOperand(encoding.instruction(), field))
        .findFirst();
  }

  private static boolean isGenerated(Encoding encoding) {
    return encoding.isDecoded()
        && !encoding.isVariable()
        && encoding.def().text("DecoderMethod").isEmpty();
  }

  private static List<EncodedOperand> withoutBits(Encoding encoding) {
    return !isGenerated(encoding)
        ? List.of()
        : EncodedOperand.allOf(encoding.instruction()).stream()
            .filter(
                operand ->
                    operand.fieldIn(encoding) == null
                        || !(operand.isPlacedIn(encoding)
                            || operand.isFixedIn(encoding)
                            || operand.isImpliedIn(encoding)
                            || operand.fieldIn(encoding) == FailedValue.FAILED))
            .toList();
  }

  private void tellOfHabit(RuleContext backend, FindingLog log) {
    if (backend.release().has(McTrait.STRICT_DECODERS) && backend.ask(IS_HABIT)) {
      String message =
          "%d operands have no bits to be decoded from, so -gen-disassembler needs the option %s. No CMakeLists.txt tells whether the build gives it, and they are not reported one by one.";
      log.add(
          Diagnostic.of(
              PAGE.code(),
              Severity.INFO,
              message.formatted(backend.ask(WITHOUT_BITS), EXCUSE),
              backend.defsOf("Target").get(0).span()));
    }
  }

  private void check(Encoding encoding, RuleContext backend, FindingLog log) {
    if (!isGenerated(encoding)) {
      return;
    }
    Set<Instruction.Operand> reported = new HashSet<>();
    BiConsumer<Instruction.Operand, Diagnostic> report =
        (operand, finding) -> {
          if (reported.add(operand)) {
            EncodingQuestions.report(encoding, finding, log);
          }
        };
    for (Instruction.Operand operand : encoding.instruction().operands()) {
      compoundFlaw(operand, backend.release())
          .map(message -> PAGE.finding(message, operand.span()))
          .map(finding -> finding.withRelated("the operand's type", operand.type().def().span()))
          .ifPresent(finding -> report.accept(operand, finding));
    }
    for (EncodedOperand operand : EncodedOperand.allOf(encoding.instruction())) {
      if (operand.isImpliedIn(encoding)
          && !EncodedOperand.hasDecoder(operand.type())
          && backend.release().has(McTrait.STRICT_DECODERS)) {
        String message =
            "$%s has no bits, so its type '%s' needs a DecoderMethod that supplies it.";
        String type = operand.type().def().name();
        report.accept(
            operand.whole(),
            PAGE.finding(message.formatted(operand.name(), type), operand.whole().span()));
      }
    }
    List<EncodedOperand> missing = withoutBits(encoding);
    if (!missing.isEmpty() && demandsBits(encoding, backend)) {
      for (EncodedOperand operand : missing) {
        Diagnostic finding = lacksBits(operand, encoding);
        if (lacksOptions(backend) && isLikelyExcused(operand, encoding)) {
          boolean runs = backend.build().runs(BackEnd.DISASSEMBLER);
          finding =
              finding
                  .withSeverity(runs ? Severity.WARNING : Severity.INFO)
                  .saying(" This stops -gen-disassembler unless it is given " + EXCUSE + ".");
        }
        report.accept(operand.whole(), finding);
      }
    }
  }

  private static Optional<String> compoundFlaw(Instruction.Operand operand, LlvmRelease release) {
    OperandType type = operand.type();
    if (!type.def().isA("Operand") || !release.has(McTrait.COMPOUND_DECODERS)) {
      return Optional.empty();
    }
    String message = null;
    int mostPlainParts = release.has(McTrait.STRICT_DECODERS) ? 0 : 1;
    if (!operand.partNames().isEmpty()) {
      if (EncodedOperand.hasDecoder(type)) {
        message =
            "The parts of $%s are named, so they are decoded one by one, yet '%s' has a DecoderMethod for the whole. Remove the names or the method.";
      }
    } else if (type.parts().size() > mostPlainParts && !EncodedOperand.hasDecoder(type)) {
      message =
          "Nothing says how to decode the parts of $%s. Give '%s' a DecoderMethod, or name each part after its field, as in (%2$s $base, $offset):$%1$s.";
    }
    return Optional.ofNullable(message)
        .map(text -> text.formatted(operand.name(), type.def().name()));
  }

  private static Diagnostic lacksBits(EncodedOperand operand, Encoding encoding) {
    String name = operand.name();
    Span place = operand.whole().span();
    if (operand.fieldIn(encoding) != null) {
      String message =
          "%s never puts its field '%s' into Inst, so $%2$s is neither encoded nor decoded. Place it, or give it a value.";
      Span field = RecordPlaces.declarationOf(encoding.def(), name);
      return PAGE.finding(message.formatted(encoding.title(), name), place)
          .withRelated("the field", field)
          .causedBy(field, name);
    }
    String advice =
        spareField(encoding)
            .map(
                "Its field '%s' has no operand: if that is the one, give both the same name."
                    ::formatted)
            .orElse(
                "Put a field of that name into Inst, or declare 'bits<0> %s' if the operand is always the same."
                    .formatted(name));
    String message = "%s has no field '%s', so $%2$s is neither encoded nor decoded. %s";
    return PAGE.finding(message.formatted(encoding.title(), name, advice), place);
  }
}
