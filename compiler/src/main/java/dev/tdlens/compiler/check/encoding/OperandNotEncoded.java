package dev.tdlens.compiler.check.encoding;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.assembly.AsmText;
import dev.tdlens.compiler.machine.assembly.PrintedSyntax;
import dev.tdlens.compiler.machine.encoding.EncodedOperand;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.query.Question;
import dev.tdlens.compiler.record.Def;
import java.util.List;

/** {@code operand-not-encoded}. */
public final class OperandNotEncoded implements Rule {
  /** More printed operands without a field than this, counted as written, are a habit. */
  private static final int MOST_SLIPS = 10;

  private static final RulePage PAGE =
      new RulePage(
          "operand-not-encoded",
          Group.ENCODINGS,
          Severity.INFO,
          true,
          "An operand is printed in the assembly text but has no bits in the encoding.",
          """
          The emitter encodes only the operands that have a field of their name in `Inst`. Any
          other is dropped in silence, so instructions that read differently become the same word.
          Put the operand's field into `Inst`. A field that is declared with the keyword `field` is
          not filled either.

          Nothing is said of an operand that is tied to an encoded one, whose field is fixed or
          `bits<0>`, or whose class has one register. Nor is anything said where C++ is likely to
          place the bits: if the instruction has a `PostEncoderMethod` or a `DecoderMethod`, or if
          the operand has no field at all and either the instruction is hidden from the
          disassembler or the backend has more than %d such operands. Where the disassembler
          rejects the operand, `undecodable-operand` is reported in place of this rule.
          """
              .formatted(MOST_SLIPS),
          example("0"),
          example("k"));

  private static final Question<Boolean> IS_HABIT =
      RuleContext.question(
          "printed operands often lack fields",
          backend ->
              backend.ask(EncodingQuestions.DECODED).stream()
                      .flatMap(
                          encoding ->
                              lostIn(encoding, backend).stream()
                                  .filter(operand -> operand.fieldIn(encoding) == null))
                      .map(operand -> operand.whole().span())
                      .distinct()
                      .count()
                  > MOST_SLIPS);

  private static Example example(String bits) {
    return EncodingQuestions.example(
        """
        let isCodeGenOnly = true in
        def SET : Word<(outs GPR:$d), (ins uimm4:$k), "set $d, $k"> {
          bits<2> d;
          bits<4> k;
          let Inst{15-6} = 9;
          let Inst{5-2} = %s;
          let Inst{1-0} = d;
        }
        """
            .formatted(bits));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(EncodingQuestions.EMITTED, this::check);
  }

  private void check(Encoding encoding, RuleContext backend, FindingLog log) {
    for (EncodedOperand operand : lostIn(encoding, backend)) {
      String advice;
      if (operand.isPlacedIn(encoding)) {
        advice = "Remove the keyword 'field' before its bits.";
      } else if (UndecodableOperand.demandsBits(encoding, backend)) {
        continue;
      } else if (operand.fieldIn(encoding) != null) {
        advice = "Put the field '" + operand.name() + "' into Inst.";
      } else if (encoding.isDecoded() && !backend.ask(IS_HABIT)) {
        advice = "Give it bits in Inst.";
      } else {
        continue;
      }
      String message = "%s prints $%s but does not encode it, so all its values give one word. %s";
      Diagnostic finding =
          PAGE.finding(
              message.formatted(encoding.title(), operand.name(), advice), operand.whole().span());
      EncodingQuestions.report(encoding, finding.about(operand.name()), log);
    }
  }

  /** The printed operands whose value makes no difference to the word. */
  private static List<EncodedOperand> lostIn(Encoding encoding, RuleContext backend) {
    Def instruction = encoding.instruction().def();
    if (!instruction.text("PostEncoderMethod").isEmpty()
        || backend.ask(EncodingQuestions.STYLE).isPositional()) {
      return List.of();
    }
    return EncodedOperand.allOf(encoding.instruction()).stream()
        .filter(operand -> !isEncoded(operand, encoding))
        .filter(operand -> isPrinted(operand, instruction) && hasChoice(operand.type(), backend))
        .toList();
  }

  private static boolean isEncoded(EncodedOperand operand, Encoding encoding) {
    if (operand.isPlacedIn(encoding)) {
      return encoding.isVariable()
          || operand.names().stream()
              .anyMatch(name -> FieldWithoutOperand.isFilled(name, encoding.def()));
    }
    return operand.isFixedIn(encoding)
        || operand.isImpliedIn(encoding)
        || !encoding.def().text("DecoderMethod").isEmpty();
  }

  private static boolean isPrinted(EncodedOperand operand, Def instruction) {
    return PrintedSyntax.of(AsmText.of(instruction.text("AsmString"), 0))
        .operands()
        .contains(operand.whole().name());
  }

  private static boolean hasChoice(OperandType type, RuleContext backend) {
    RegisterClass registers =
        type.registerClass() == null
            ? null
            : backend.registers().registerClass(type.registerClass());
    return registers == null || registers.members().size() > 1;
  }
}
