package dev.tdlens.compiler.check.table;

import dev.tdlens.compiler.check.rule.FindingLog;
import dev.tdlens.compiler.check.rule.Phrases;
import dev.tdlens.compiler.check.rule.Rule;
import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.check.rule.RulePage.Group;
import dev.tdlens.compiler.check.rule.RulePlan;
import dev.tdlens.compiler.check.schedule.ScheduleQuestions;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Build;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code bad-instruction-info}. */
public final class BadInstructionInfo implements Rule {
  private static final RulePage PAGE =
      RulePage.ofError(
          "bad-instruction-info",
          Group.BUILD_ERRORS,
          "An instruction's entry in the table of instructions cannot be filled in.",
          """
          Every bit of `TSFlags` must be 0 or 1, so a field that feeds it needs a value in each instruction.
          The first instruction by name, with pseudos before the others, gives its `Namespace` to all.

          From LLVM 22 on, no instruction may keep a `ptr_rc` operand. A target says once which class its
          pointers are in, with `defm : RemapAllTargetPseudoPointerOperands<GPR>;`. Where the build is not
          known, the lack of that line is only `info`.
          """,
          example(""),
          example(" = 0"));

  private static final String OVERRIDE = "TargetSpecializedStandardPseudoInstruction";

  private static String example(String value) {
    return """
        class Flagged<string name> : RR<name> {
          bits<2> Format%s;
          let TSFlags{1...0} = Format;
        }
        def SUB : Flagged<"sub">;
        """
        .formatted(value);
  }

  @Override
  public RulePage page() {
    return PAGE;
  }

  @Override
  public List<BackEnd> backEnds() {
    return List.of(BackEnd.INSTR_INFO);
  }

  @Override
  public void plan(RulePlan plan) {
    plan.eachInstruction(this::checkFlags);
    plan.eachInstruction(this::checkPointers);
    plan.once(this::checkOverrides);
    plan.once(this::checkNamespace);
  }

  private void checkFlags(
      Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    Def def = instruction.def();
    BitsValue flags = def.bits("TSFlags");
    for (int bit = 0; bit < flags.width(); bit++) {
      Value value = flags.get(bit);
      if (!(value instanceof BitValue) && value != FailedValue.FAILED) {
        String remedy =
            value == UnsetValue.UNSET
                ? "Set it to 0 or 1."
                : "Give a value to "
                    + value.toString().replaceFirst("\\{\\d+}$", "")
                    + ", from which it comes.";
        String message =
            "Bit %d of the TSFlags of '%s' is unset. %s".formatted(bit, def.label(), remedy);
        report.accept(PAGE.finding(message, def.span()));
        return;
      }
    }
  }

  private void checkPointers(
      Instruction instruction, RuleContext backend, Consumer<Diagnostic> report) {
    Instruction.Operand pointer = pointerOf(instruction);
    if (pointer != null && !isGeneric(instruction.def()) && backend.hasClass(OVERRIDE)) {
      String message = "$%s is a pointer of no register class. Use a class, or a RegClassByHwMode.";
      Span head = instruction.def().span();
      report.accept(
          instruction.def().isA(OVERRIDE)
              ? PAGE.finding(message.formatted(pointer.name()), head)
              : PAGE.finding(message.formatted(pointer.name()), pointer.span())
                  .withRelated("in this instruction", head));
    }
  }

  private void checkNamespace(RuleContext backend, FindingLog log) {
    List<Def> own =
        backend.ask(ScheduleQuestions.INSTRUCTIONS).stream()
            .filter(each -> !each.string("Namespace").equals("TargetOpcode"))
            .toList();
    Def first =
        own.stream()
            .min(Comparator.comparing((Def each) -> !each.bit("isPseudo")).thenComparing(Def::name))
            .orElse(null);
    Def target = backend.defsOf("Target").get(0);
    if (first == null && backend.build().known()) {
      String message = "-gen-instr-info needs at least one instruction of the target's own.";
      log.add(PAGE.finding(message, target.span()), target);
    } else if (first != null && first.string("Namespace").isEmpty()) {
      String message =
          "'%s' has no Namespace, and all opcodes take theirs from it. Add `let Namespace = \"%s\";` to"
              + " its class.";
      log.add(PAGE.finding(message.formatted(first.label(), target.label()), first.span()), first);
    }
  }

  private void checkOverrides(RuleContext backend, FindingLog log) {
    if (!backend.hasClass(OVERRIDE)) {
      return;
    }
    Map<Def, Def> overrides = new HashMap<>();
    for (Def override : backend.defsOf(OVERRIDE)) {
      Def generic = override.def("Instruction");
      Def earlier = overrides.putIfAbsent(generic, override);
      if (earlier != null) {
        String message = "'" + generic.label() + "' is overridden twice. Remove one of the two.";
        List<Span> sites = override.locations();
        log.add(
            PAGE.finding(message, sites.get(sites.size() - 1))
                .withRelated(
                    "the other override", earlier.locations().get(earlier.locations().size() - 1)),
            override);
      }
    }
    List<Def> open =
        backend.defsOf("StandardPseudoInstruction").stream()
            .filter(each -> !overrides.containsKey(each))
            .filter(each -> backend.symbol(each) instanceof Instruction it && pointerOf(it) != null)
            .toList();
    if (!open.isEmpty()) {
      Def target = backend.defsOf("Target").get(0);
      log.add(onTarget(target, open, backend.build()), target);
    }
  }

  private static Diagnostic onTarget(Def target, List<Def> open, Build build) {
    String message =
        "-gen-instr-info needs a register class for the pointers of %s. Add `defm :"
            + " RemapAllTargetPseudoPointerOperands<CLASS>;` with the class of this target's pointers.";
    Diagnostic finding = PAGE.finding(message.formatted(Phrases.named(open)), target.span());
    for (Def each : open) {
      finding = finding.withRelated("'" + each.label() + "' has a pointer operand", each.span());
    }
    return build.known() ? finding : finding.withSeverity(Severity.INFO);
  }

  private static boolean isGeneric(Def instruction) {
    return instruction.isA("StandardPseudoInstruction");
  }

  private static Instruction.@Nullable Operand pointerOf(Instruction instruction) {
    for (Instruction.Operand operand : instruction.operands()) {
      List<OperandType.Part> parts = operand.type().parts();
      if (parts.isEmpty()
          ? isPointer(operand.type())
          : parts.stream().anyMatch(p -> isPointer(p.type()))) {
        return operand;
      }
    }
    return null;
  }

  private static boolean isPointer(OperandType type) {
    Def held = Objects.requireNonNullElse(type.registerClass(), type.def());
    return held.isA("PointerLikeRegClass") && !held.isA("RegClassByHwMode");
  }
}
