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
import dev.tdlens.compiler.machine.encoding.EncodedOperand;
import dev.tdlens.compiler.machine.encoding.Encoding;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code field-without-operand}. */
public final class FieldWithoutOperand implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "field-without-operand",
          Group.BUILD_ERRORS,
          Severity.ERROR,
          true,
          "A field of an encoding has neither a value nor an operand of its name.",
          """
          `-gen-emitter` fills each open field in `Inst` from the operand that has the field's
          name, and stops if there is none. Rename the operand or the field. If the instruction
          does not use this field of its format, give the field a value.

          Releases before LLVM 16 fill such a field from the next operand in order, so nothing is
          reported for them.
          """,
          example(""),
          example(" { let d = 0; }"));

  private static Example example(String body) {
    return EncodingQuestions.example(
        """
        class OneRegister<bits<14> opcode, dag o, string asm> : Word<o, (ins), asm> {
          bits<2> d;
          let Inst{15-2} = opcode;
          let Inst{1-0} = d;
        }
        def HALT : OneRegister<7, (outs), "halt">%s
        """
            .formatted(body.isEmpty() ? ";" : body));
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.EMITTER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(EncodingQuestions.ENCODINGS, this::check);
  }

  private void check(Encoding encoding, RuleContext backend, FindingLog log) {
    if (encoding.isVariable()
        || encoding.isAdditional()
        || backend.ask(EncodingQuestions.STYLE).isPositional()) {
      return;
    }
    Instruction instruction = encoding.instruction();
    List<String> disabled = List.of(instruction.def().text("DisableEncoding").split("[\\s,]+"));
    Set<String> fields = new LinkedHashSet<>();
    for (Encoding.Slice slice : encoding.slices()) {
      String name = slice.name();
      if (!isFilled(name, encoding.def())) {
        continue;
      }
      if (!hasOperand(instruction, name)) {
        fields.add(name);
      } else if (disabled.contains("$" + name)) {
        String message =
            "%s puts $%s in its bits, yet lists it in DisableEncoding. Remove it there.";
        Span place = Rejection.placeOf(instruction.def(), "DisableEncoding");
        EncodingQuestions.report(
            encoding, PAGE.finding(message.formatted(encoding.title(), name), place), log);
      }
    }
    if (!fields.isEmpty()) {
      EncodingQuestions.report(encoding, finding(encoding, List.copyOf(fields)), log);
    }
  }

  /** The emitter looks for an operand only for a field that is open, and lacks the keyword. */
  static boolean isFilled(String field, Def encoding) {
    int slot = encoding.layout().slotOf(field);
    return slot >= 0 && !encoding.layout().fields().get(slot).mayStayOpen();
  }

  static boolean hasOperand(Instruction instruction, String name) {
    return instruction.operands().stream()
        .anyMatch(operand -> operand.name().equals(name) || operand.partNames().contains(name));
  }

  /** If an operand is left over too, the two names were meant to be one, and it is the place. */
  private static Diagnostic finding(Encoding encoding, List<String> fields) {
    List<EncodedOperand> spare =
        EncodedOperand.allOf(encoding.instruction()).stream()
            .filter(operand -> !operand.isPlacedIn(encoding) && operand.fieldIn(encoding) == null)
            .toList();
    String problem =
        fields.size() == 1
            ? "%s has no operand $%s to fill its field '%2$s'."
                .formatted(encoding.title(), fields.get(0))
            : "%s has no operands to fill its fields '%s'."
                .formatted(encoding.title(), String.join("', '", fields));
    Diagnostic finding =
        spare.isEmpty()
            ? PAGE.finding(
                "%s Add the operand, or fix the field with 'let %s = 0'."
                    .formatted(problem, fields.get(0)),
                encoding.def().span())
            : PAGE.finding(
                "%s Its operand $%s has no field: if that is the one, give both the same name."
                    .formatted(problem, spare.get(0).name()),
                spare.get(0).whole().span());
    for (String field : fields) {
      Span declaration = RecordPlaces.declarationOf(encoding.def(), field);
      finding = finding.withRelated("the field '" + field + "'", declaration);
    }
    return finding;
  }
}
