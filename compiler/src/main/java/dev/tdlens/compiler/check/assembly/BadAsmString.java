package dev.tdlens.compiler.check.assembly;

import dev.tdlens.compiler.check.rule.RecordPlaces;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.assembly.AliasResult;
import dev.tdlens.compiler.machine.assembly.AsmText;
import dev.tdlens.compiler.machine.assembly.Assembly;
import dev.tdlens.compiler.machine.assembly.Dialect;
import dev.tdlens.compiler.machine.assembly.PrintedSyntax;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code bad-asm-string}. */
public final class BadAsmString implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-asm-string",
          Group.BUILD_ERRORS,
          "An instruction's asm string cannot be printed or cannot be assembled.",
          """
          `-gen-asm-writer` needs each `$name` to be an operand, each `${` to be closed, and a
          backslash to come only before `n`, `t`, `$`, a brace, `|` or another backslash.

          `-gen-asm-matcher` reads every instruction that is not `isCodeGenOnly`, pseudos too. It
          needs one line that starts with a mnemonic, without a comment and without a modifier such
          as `${x:lo}`. It ends a name only at a blank, a comma or one of the variant's tokenizing
          characters, so `$offset($base)` must be written `${offset}(${base})`. A
          `TwoOperandAliasConstraint` must name two operands of the string.

          Each alternative of `{att|intel}` is checked for the writer or the variant that takes it.
          """,
          example("$src"),
          example("$a"));

  private static final Pattern TWO_OPERANDS =
      Pattern.compile("[ \t]*\\$([^=]*?)[ \t]*=[ \t]*\\$(.*?)[ \t]*");

  private static String example(String name) {
    return "def NEG : Inst<(outs GPR:$d), (ins GPR:$a), \"neg $d, %s\">;\n".formatted(name);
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
    plan.eachInstruction(this::check);
  }

  private void check(Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    Def def = instruction.def();
    String written = def.string("AsmString");
    // A def that only retypes one of LLVM's pseudos is no instruction of its own.
    if ((instruction.is("isCodeGenOnly") && written.isEmpty())
        || def.isA("TargetSpecializedStandardPseudoInstruction")) {
      return;
    }
    Assembly assembly = backend.ask(AssemblyQuestions.ASSEMBLY);
    AsmFaults faults = new AsmFaults(PAGE, def, backend);
    List<String> known = instruction.operands().stream().map(Instruction.Operand::name).toList();
    for (Assembly.Printer printer : assembly.printers()) {
      checkPrinted(instruction, AsmText.of(written, printer.variant()), known, faults);
    }
    Assembly.Parser parser = assembly.parser();
    if (parser != null && !instruction.is("isCodeGenOnly")) {
      String escape = "Mend the string, or set isCodeGenOnly if it is never assembled.";
      for (Dialect dialect : parser.dialectsOf(def, instruction)) {
        ParsedLine.operandsOf(def, parser, dialect, known, escape, faults, backend)
            .ifPresent(names -> checkParsed(instruction, names, known, faults, report));
      }
    }
    faults.reportTo(report);
  }

  private static void checkPrinted(
      Instruction instruction, AsmText text, List<String> known, AsmFaults faults) {
    PrintedSyntax syntax = PrintedSyntax.of(text);
    for (PrintedSyntax.Flaw flaw : syntax.flaws()) {
      String message = "'%s' in the asm string of '%s' cannot be printed. %s";
      faults.add(
          flaw.piece(),
          message.formatted(flaw.piece(), instruction.name(), flaw.advice()),
          BackEnd.ASM_WRITER);
    }
    for (String name : syntax.operands()) {
      if (!known.contains(name)) {
        String message = stranger(instruction, name).formatted(name);
        faults.addStranger(name, known, operandsOf(instruction), message, BackEnd.ASM_WRITER);
      }
    }
    if (!text.isBalanced() && syntax.flaws().isEmpty()) {
      String message =
          "A '{' in the asm string of '%s' opens alternatives that are never closed. Close them, or write '\\\\{' to print a brace.";
      faults.warn("{", message.formatted(instruction.name()));
    }
  }

  /** A message with a gap for the name. */
  private static String stranger(Instruction instruction, String name) {
    String opening = "'" + instruction.name().replace("%", "%%") + "' has no operand $%s";
    for (Instruction.Operand operand : instruction.operands()) {
      if (operand.partNames().contains(name)) {
        return opening + ", only a part of that name. Write the whole, $" + operand.name() + ".";
      }
    }
    return instruction.operands().isEmpty()
        ? opening + ", nor any other. Add it, or take it out of the asm string."
        : instruction.operands().stream()
            .map(operand -> "$" + operand.name())
            .collect(Collectors.joining(", ", opening + " for its asm string. It has ", "."));
  }

  private static Span operandsOf(Instruction instruction) {
    return instruction.def().dag("InOperandList").span();
  }

  private static void checkParsed(
      Instruction instruction,
      List<String> names,
      List<String> known,
      AsmFaults faults,
      Consumer<Diagnostic> report) {
    for (String name : names) {
      Instruction.Operand operand = instruction.operandNamed(name);
      if (operand == null) {
        ParsedLine.addStranger(
            name, known, operandsOf(instruction), stranger(instruction, name), faults);
        continue;
      }
      List<OperandType> types =
          AliasResult.isParsedByParts(operand.type())
              ? operand.type().parts().stream().map(OperandType.Part::type).toList()
              : List.of(operand.type());
      for (OperandType type : types) {
        ParsedLine.flawOfType(type.def())
            .map(
                ("The assembler cannot parse $"
                        + name
                        + ", because %s. Give it a type that it can, or set isCodeGenOnly.")
                    ::formatted)
            .map(
                message ->
                    PAGE.finding(message, operand.span())
                        .withRelated("the type", type.def().span()))
            .ifPresent(finding -> report.accept(stoppingMatcher(instruction, finding)));
      }
    }
    String constraint = instruction.def().text("TwoOperandAliasConstraint");
    if (!constraint.isEmpty()) {
      twoOperandFlaw(constraint, instruction, names)
          .map(
              message ->
                  PAGE.finding(
                      message, Rejection.placeOf(instruction.def(), "TwoOperandAliasConstraint")))
          .ifPresent(finding -> report.accept(stoppingMatcher(instruction, finding)));
    }
  }

  private static Diagnostic stoppingMatcher(Instruction instruction, Diagnostic finding) {
    return RecordPlaces.within(instruction.def(), finding).stopping(AssemblyQuestions.MATCHER);
  }

  private static Optional<String> twoOperandFlaw(
      String constraint, Instruction instruction, List<String> names) {
    Matcher sides = TWO_OPERANDS.matcher(constraint);
    if (!sides.matches()) {
      return Optional.of("A TwoOperandAliasConstraint is written \"$omitted = $kept\".");
    }
    List<String> usable = names.stream().map(name -> outputFor(name, instruction)).toList();
    String message =
        "The TwoOperandAliasConstraint of '%s' names $%s, which is none of the operands that the assembler reads: $%s.";
    return Stream.of(sides.group(1), sides.group(2))
        .filter(side -> !usable.contains(side))
        .findFirst()
        .map(side -> message.formatted(instruction.name(), side, String.join(", $", usable)));
  }

  /** The assembler knows a tied input by the name of its output. */
  private static String outputFor(String name, Instruction instruction) {
    Instruction.Operand operand = instruction.operandNamed(name);
    return instruction.ties().stream()
        .filter(
            tie ->
                operand != null && operand.type().width() == 1 && tie.input() == operand.position())
        .map(tie -> instruction.operandAt(tie.output()).name())
        .findFirst()
        .orElse(name);
  }
}
