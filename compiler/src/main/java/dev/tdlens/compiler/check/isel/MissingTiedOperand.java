package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Example;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Span;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code missing-tied-operand}. */
public final class MissingTiedOperand implements Rule {
  private static final RulePage PAGE =
      new RulePage(
          "missing-tied-operand",
          Group.WRONG_CODE,
          Severity.WARNING,
          true,
          "A register operand is neither printed nor encoded, and is tied to no other.",
          """
          A two-address instruction names one register for an input and its output. Without a
          constraint, the register allocator may give the two operands different registers, and the
          instruction then reads or writes the wrong one. Set `Constraints = "$in = $out"`.

          The rule needs an operand that the assembly string and the encoding both leave out, and a
          printed partner on the other side that can have the same register. The partner is untied,
          or tied to an operand that is printed too. Pseudo instructions and classes with one
          register are passed over. It is `info` for an instruction that no pattern selects, which
          may never meet the allocator.
          """,
          example(""),
          example("let Constraints = \"$a = $d\" in\n"));

  private static Example example(String constraint) {
    return Example.of(
        constraint
            + """
            def SUB2 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $b",
                            [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
            """);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachEntry(this::checkEntry);
    plan.eachInstruction(this::checkInstruction);
  }

  private void checkEntry(PatternEntry entry, RuleContext backend, Consumer<Diagnostic> report) {
    for (PatternNode node : Trees.instructionsIn(entry.result())) {
      Instruction instruction = Trees.instructionOf(node);
      inspect(instruction, Severity.WARNING, backend, report);
    }
  }

  private void checkInstruction(
      Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    // An encoded instruction that no pattern selects mostly stands behind a tied pseudo.
    if (instruction.def().find("Inst") == null && instruction.pattern().isEmpty()) {
      inspect(instruction, Severity.INFO, backend, report);
    }
  }

  private static void inspect(
      Instruction instruction,
      Severity severity,
      RuleContext backend,
      Consumer<Diagnostic> report) {
    if (instruction.outputCount() == 0
        || instruction.is("isPseudo")
        || instruction.is("usesCustomInserter")
        || instruction.is("isAsmParserOnly")
        || instruction.def().string("AsmString").indexOf('$') < 0) {
      return;
    }
    List<Instruction.Operand> operands = instruction.operands();
    for (int i = 0; i < operands.size(); i++) {
      Instruction.Operand hidden = operands.get(i);
      if (!isLoose(hidden, instruction)
          || isVisible(hidden, instruction.def())
          || !offersChoice(hidden, backend)) {
        continue;
      }
      boolean output = i < instruction.outputCount();
      List<Instruction.Operand> others =
          output
              ? operands.subList(instruction.outputCount(), operands.size())
              : operands.subList(0, instruction.outputCount());
      for (Instruction.Operand partner : others) {
        String name =
            isPrinted(partner, instruction.def())
                ? freeRegisterOf(partner, hidden, instruction, backend)
                : null;
        if (name != null) {
          report.accept(describe(instruction, severity, hidden, name));
          return;
        }
      }
    }
  }

  /** The name of a printed operand, or of the part of it, to which a hidden one could be tied. */
  private static @Nullable String freeRegisterOf(
      Instruction.Operand partner,
      Instruction.Operand hidden,
      Instruction instruction,
      RuleContext backend) {
    List<OperandType.Part> parts = partner.type().parts();
    for (int i = 0; i < partner.type().width(); i++) {
      OperandType type = parts.isEmpty() ? partner.type() : parts.get(i).type();
      if (shareRegisters(type, hidden.type(), backend)
          && !standsForAnother(partner.position() + i, instruction)) {
        String part = parts.isEmpty() ? null : parts.get(i).name();
        return part == null ? partner.name() : partner.name() + "." + part;
      }
    }
    return null;
  }

  private static boolean shareRegisters(OperandType one, OperandType other, RuleContext backend) {
    RegisterClass first = registersOf(one, backend);
    RegisterClass second = registersOf(other, backend);
    return first != null
        && second != null
        && !Collections.disjoint(first.members(), second.members());
  }

  private static @Nullable RegisterClass registersOf(OperandType type, RuleContext backend) {
    Def named = type.registerClass();
    return named == null ? null : backend.registers().registerClass(named);
  }

  /** Whether a machine operand is tied to one that is not printed, and so names both. */
  private static boolean standsForAnother(int position, Instruction instruction) {
    for (Instruction.Tie tie : instruction.ties()) {
      int mate =
          tie.input() == position ? tie.output() : tie.output() == position ? tie.input() : -1;
      if (mate >= 0
          && instruction.operands().stream()
              .noneMatch(
                  operand -> operand.position() == mate && isPrinted(operand, instruction.def()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether an operand is a register that is tied to nothing. */
  private static boolean isLoose(Instruction.Operand operand, Instruction instruction) {
    for (Instruction.Tie tie : instruction.ties()) {
      if (tie.input() == operand.position() || tie.output() == operand.position()) {
        return false;
      }
    }
    return operand.type().registerClass() != null;
  }

  private static boolean offersChoice(Instruction.Operand operand, RuleContext backend) {
    RegisterClass registers = registersOf(operand.type(), backend);
    return registers != null
        && registers.members().size() > 1
        && registers.def().bit("isAllocatable");
  }

  private static boolean isVisible(Instruction.Operand operand, Def def) {
    return isPrinted(operand, def) || def.find(operand.name()) instanceof BitsValue;
  }

  private static boolean isPrinted(Instruction.Operand operand, Def def) {
    String asm = def.string("AsmString");
    String name = operand.name();
    for (int at = asm.indexOf(name); at >= 0; at = asm.indexOf(name, at + 1)) {
      int end = at + name.length();
      boolean starts = asm.startsWith("$", at - 1) || asm.startsWith("${", at - 2);
      if (starts && (end == asm.length() || !isNamePart(asm.charAt(end)))) {
        return true;
      }
    }
    return name.isEmpty();
  }

  private static boolean isNamePart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }

  private static Diagnostic describe(
      Instruction instruction, Severity severity, Instruction.Operand hidden, String partner) {
    Def def = instruction.def();
    String tie = "$" + hidden.name() + " = $" + partner;
    String message =
        ("$%s of '%s' is neither printed nor an encoding field, and is not tied to $%s. The allocator may give"
                + " them different registers, and the instruction then uses the wrong one. Set"
                + " Constraints = \"%s\" if they are one register, or else print $%1$s.")
            .formatted(hidden.name(), def.name(), partner, tie);

    Diagnostic finding = Diagnostic.of(PAGE.code(), severity, message, hidden.span());
    Span head = def.span();
    if (!head.anchor().equals(hidden.span().anchor()) || !def.string("Constraints").isEmpty()) {
      return finding;
    }
    Diagnostic.Edit let =
        new Diagnostic.Edit(
            new Span(head.anchor(), head.start(), head.start()),
            "let Constraints = \"" + tie + "\" in ");
    return finding.withFix(new Diagnostic.Fix("Tie the two operands", false, List.of(let)));
  }
}
