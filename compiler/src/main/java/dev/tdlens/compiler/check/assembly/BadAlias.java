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
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.assembly.AliasResult;
import dev.tdlens.compiler.machine.assembly.AsmText;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.machine.assembly.Dialect;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code bad-alias}. */
public final class BadAlias implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-alias",
          Group.BUILD_ERRORS,
          "An `InstAlias` does not fit its instruction, or its text does not fit its result.",
          """
          The result of an alias gives each operand of the instruction, outputs first, but leaves
          out an input that is tied to an output of the same type. A register operand takes a
          member of its class, or a subclass with a `$name`. Any other takes a number, or an
          `Operand` with a `$name`. From LLVM 22 on, the parts of a compound operand go in a dag of
          their own: `(mem R0, simm8:$k)`.

          For the assembler, each name in the result stands once in the text, or twice if it is
          tied, and the text has no other names. The printer reads only aliases whose priority is
          above 0, and needs their numbers to fit 32 bits.
          """,
          example(""),
          example(", 0"));

  private static String example(String last) {
    return "def : InstAlias<\"mv $d, $a\", (ADDI GPR:$d, GPR:$a%s)>;\n".formatted(last);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.ASM_WRITER, BackEnd.ASM_MATCHER);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.each(BackendQuestions.DEFS_OF_CLASS.about("InstAlias"), this::check);
  }

  private void check(Def alias, RuleContext backend, FindingLog log) {
    Assembly assembly = backend.ask(AssemblyQuestions.ASSEMBLY);
    Assembly.Parser parser = assembly.parser();
    boolean printed = !assembly.printers().isEmpty() && alias.integer("EmitPriority") > 0;
    List<BackEnd> readers =
        backEnds().stream()
            .filter(each -> each == BackEnd.ASM_WRITER ? printed : parser != null)
            .toList();
    if (readers.isEmpty()) {
      return;
    }
    Consumer<Diagnostic> report = finding -> log.add(RecordPlaces.within(alias, finding), alias);
    DagValue written = alias.dag("ResultInst");
    if (!(written.operator() instanceof Def head && head.isA("Instruction"))) {
      if (written.operator() != FailedValue.FAILED) {
        String message = "An alias stands for an instruction, and '%s' is none.";
        report.accept(
            PAGE.finding(message.formatted(written.operator()), written.span()).stopping(readers));
      }
      return;
    }
    if (!(backend.symbol(head) instanceof Instruction instruction)) {
      return;
    }
    AliasResult result =
        new AliasResult(written, instruction, backend.registers(), backend.release());
    for (AliasResult.Flaw flaw : result.flaws()) {
      report.accept(
          PAGE.finding(flaw.message(), flaw.place())
              .withRelated("the instruction", head.span())
              .stopping(readers));
    }
    if (!result.flaws().isEmpty()) {
      return;
    }
    if (printed && assembly.printers().stream().anyMatch(each -> prints(each, alias, head))) {
      checkConstants(result, report);
    }
    if (parser != null) {
      AsmFaults faults = new AsmFaults(PAGE, alias, backend);
      List<String> known =
          result.parameters().stream().map(AliasResult.Parameter::name).distinct().toList();
      String escape = "Mend the string, or name the variant that it is for.";
      for (Dialect dialect : parser.dialectsOf(alias, instruction)) {
        ParsedLine.operandsOf(alias, parser, dialect, known, escape, faults, backend)
            .ifPresent(
                names -> {
                  List<String> strangers =
                      names.stream().filter(name -> !known.contains(name)).toList();
                  String message = "The alias's result has no $%s for its text to fill.";
                  strangers.forEach(
                      name -> ParsedLine.addStranger(name, known, written.span(), message, faults));
                  if (strangers.isEmpty()) {
                    checkParameters(result, names, instruction, parser, report);
                  }
                });
      }
      faults.reportTo(finding -> log.add(finding, alias));
    }
  }

  /** The printer passes over an alias that has more blanks than the instruction's own text. */
  static boolean prints(Assembly.Printer printer, Def alias, Def instruction) {
    return blanksIn(alias, printer) <= blanksIn(instruction, printer);
  }

  private static long blanksIn(Def def, Assembly.Printer printer) {
    String text = AsmText.of(def.text("AsmString"), printer.variant()).text();
    return text.chars().filter(letter -> letter == ' ' || letter == '\t').count();
  }

  private static void checkConstants(AliasResult result, Consumer<Diagnostic> report) {
    for (AliasResult.Constant constant : result.constants()) {
      if (constant.value() != (int) constant.value()) {
        String message =
            "The printer compares numbers of 32 bits with a sign, and %d is none. Give the alias the priority 0, so that it is only assembled.";
        report.accept(
            PAGE.finding(message.formatted(constant.value()), constant.span())
                .stopping(AssemblyQuestions.WRITER));
      }
    }
  }

  private static void checkParameters(
      AliasResult result,
      List<String> names,
      Instruction instruction,
      Assembly.Parser parser,
      Consumer<Diagnostic> report) {
    for (AliasResult.Parameter parameter : result.parameters()) {
      String name = parameter.name();
      int times = Collections.frequency(names, name);
      Optional<String> flaw;
      if (times == 0) {
        flaw =
            Optional.of(
                "The alias's text has no $"
                    + name
                    + ", so nothing fills this operand. Add it there, or give a fixed value here.");
      } else if (times > 1 + tiesOf(name, result, instruction, parser)) {
        flaw =
            Optional.of(
                "The alias's text has $"
                    + name
                    + " "
                    + times
                    + " times, and the assembler cannot check that they are equal. Name it once.");
      } else {
        flaw =
            ParsedLine.flawOfType(parameter.type())
                .map(reason -> "The assembler cannot parse $" + name + ", because " + reason + ".");
      }
      flaw.map(
              message ->
                  PAGE.finding(message, parameter.span()).stopping(AssemblyQuestions.MATCHER))
          .ifPresent(report);
    }
  }

  /** How many ties let the text repeat a name. A parser that lists near misses checks none. */
  private static long tiesOf(
      String name, AliasResult result, Instruction instruction, Assembly.Parser parser) {
    if (parser.def().has("ReportMultipleNearMisses")) {
      return 0;
    }
    return instruction.ties().stream()
        .map(tie -> instruction.operandAt(tie.output()))
        .filter(
            output ->
                result.parameters().stream()
                    .anyMatch(each -> each.operand() == output && each.name().equals(name)))
        .count();
  }
}
