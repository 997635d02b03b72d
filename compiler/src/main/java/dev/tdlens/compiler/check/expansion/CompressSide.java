package dev.tdlens.compiler.check.expansion;

import dev.tdlens.compiler.check.rule.RuleContext;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.register.Register;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.GeneratorTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One of the two dags of a {@code CompressPat}, with each argument beside its operand. */
record CompressSide(Def instruction, List<Argument> arguments) {
  /** The name is empty if the argument has none. */
  record Argument(Slot slot, Value value, String name, Span place) {}

  /** Reports what does not fit the instruction; null if the arguments cannot be paired at all. */
  static @Nullable CompressSide read(
      DagValue dag, RuleContext backend, BiConsumer<String, Span> report) {
    if (!(dag.operator() instanceof Def def && def.isA("Instruction"))) {
      report.accept(
          "Each side starts with an instruction, and " + dag.operator() + " is none.", dag.span());
      return null;
    }
    if (!(backend.symbol(def) instanceof Instruction instruction)) {
      return null;
    }
    boolean byPart = backend.release().has(GeneratorTrait.COMPRESSIONS_BY_PART);
    List<Slot> slots = slotsOf(instruction);
    if (dag.size() != slots.size()) {
      if (byPart || dag.size() != instruction.operands().size()) {
        String ties = instruction.ties().isEmpty() ? "" : " A tied input is left out.";
        report.accept(Slot.miscount(instruction, slots, dag) + ties, dag.span());
      }
      return null;
    }
    List<Argument> arguments = new ArrayList<>();
    for (int i = 0; i < dag.size(); i++) {
      String name = Objects.requireNonNullElse(dag.argumentName(i), "");
      Argument argument = new Argument(slots.get(i), dag.argument(i), name, dag.argumentSpan(i));
      arguments.add(argument);
      String problem = problemOf(argument, byPart, backend.registers());
      if (problem != null) {
        Slot slot = argument.slot;
        String subject =
            "$%s of '%s' is a '%s'".formatted(slot.name(), def.label(), slot.type().def().label());
        report.accept(subject + problem, argument.place);
      }
    }
    return new CompressSide(def, arguments);
  }

  private static List<Slot> slotsOf(Instruction instruction) {
    List<Slot> slots = new ArrayList<>();
    for (Instruction.Operand operand : instruction.operands()) {
      if (operand.type().width() > 1) {
        for (OperandType.Part part : operand.type().parts()) {
          slots.add(new Slot(Objects.requireNonNullElse(part.name(), operand.name()), part.type()));
        }
      } else if (instruction.ties().stream().noneMatch(tie -> tie.input() == operand.position())) {
        slots.add(Slot.of(operand));
      }
    }
    return slots;
  }

  /** The end of a sentence on the operand, if the argument does not fit it. */
  private static @Nullable String problemOf(Argument argument, boolean strict, RegisterBank bank) {
    OperandType wanted = argument.slot.type();
    Def wantedClass = wanted.registerClass();
    RegisterClass holder = wantedClass == null ? null : bank.registerClass(wantedClass);
    if (argument.value instanceof IntValue) {
      boolean fits = strict ? wanted.def().isA("Operand") : !wanted.def().isA("RegisterClass");
      return fits ? null : ", so it cannot be a number. Name a register.";
    }
    if (!(argument.value instanceof Def given)) {
      return ", so write a register, a number or Type:$name for it.";
    } else if (Slot.isFixed(given)) {
      Register register = bank.register(given);
      boolean outside = holder != null && register != null && !holder.members().contains(register);
      return outside || wantedClass == null ? ", which does not hold " + given.label() + "." : null;
    }
    if (given.isA("RegisterClass") != wanted.def().isA("RegisterClass")) {
      return ", which cannot be given as a '" + given.label() + "'. Use the operand's own type.";
    }
    RegisterClass part = bank.registerClass(given);
    return holder == null || part == null || bank.isSubclass(part, holder)
        ? null
        : ", and '" + given.label() + "' is no sub-class of that. Use the class or a part of it.";
  }

  /** The arguments that stand for a value of the instruction at hand. */
  List<Argument> variables() {
    return arguments.stream()
        .filter(each -> each.value instanceof Def && !Slot.isFixed(each.value))
        .toList();
  }

  @Nullable Argument variable(String name) {
    return variables().stream().filter(each -> each.name.equals(name)).findFirst().orElse(null);
  }
}
