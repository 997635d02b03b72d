package dev.tdlens.compiler.machine.assembly;

import dev.tdlens.compiler.eval.term.Conversions;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.machine.register.RegisterBank;
import dev.tdlens.compiler.machine.register.RegisterClass;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.McTrait;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pairs the arguments of an {@code InstAlias}'s result with the instruction's operands. */
public final class AliasResult {
  /**
   * An argument that the assembly text supplies.
   *
   * @param name its name without the {@code $}
   * @param type its register class or operand
   * @param operand the operand that it fills, or a part of which it fills
   */
  public record Parameter(String name, Def type, Instruction.Operand operand, Span span) {}

  /** A number that the alias passes. */
  public record Constant(long value, Span span) {}

  /** Why an argument does not fit, and where it is written. */
  public record Flaw(String message, Span place) {}

  private final DagValue result;
  private final Instruction instruction;
  private final RegisterBank registers;
  private final boolean nested;
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<Constant> constants = new ArrayList<>(0);
  private final List<Flaw> flaws = new ArrayList<>(0);
  private int next;

  public AliasResult(
      DagValue result, Instruction instruction, RegisterBank registers, LlvmRelease release) {
    this.result = result;
    this.instruction = instruction;
    this.registers = registers;
    nested = release.has(McTrait.NESTED_ALIAS_OPERANDS);
    List<Instruction.Operand> wanted =
        instruction.operands().stream().filter(operand -> !isImplied(operand)).toList();
    boolean enough = true;
    for (Instruction.Operand operand : wanted) {
      enough &= next < result.size() && (nested ? takeNested(operand) : takeFlat(operand));
    }
    if (!enough || next < result.size()) {
      // After a gap or a surplus the pairs mean little, so only the count is reported.
      flaws.clear();
      flaws.add(miscount(wanted, enough));
    }
    checkNames();
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public List<Constant> constants() {
    return constants;
  }

  public List<Flaw> flaws() {
    return flaws;
  }

  /** An input that is tied to an output of the same type is not written again. */
  private boolean isImplied(Instruction.Operand operand) {
    List<Instruction.Operand> all = instruction.operands();
    return operand.type().width() == 1
        && instruction.ties().stream()
            .anyMatch(
                tie ->
                    tie.input() == operand.position()
                        && tie.output() < all.size()
                        && all.get(tie.output()).type().def() == operand.type().def());
  }

  private Flaw miscount(List<Instruction.Operand> wanted, boolean tooMany) {
    String list =
        wanted.stream()
            .map(operand -> operand.type().def().name() + ":$" + operand.name())
            .collect(Collectors.joining(", ", "(", ")"));
    String message = "This alias gives '%s' too %s operands. It takes %s.%s";
    return new Flaw(
        message.formatted(
            instruction.name(),
            tooMany ? "many" : "few",
            wanted.isEmpty() ? "none" : list,
            tooMany && wanted.size() < instruction.operands().size()
                ? " Leave out an input that is tied to an output."
                : ""),
        result.span());
  }

  private void checkNames() {
    Map<String, Def> types = new HashMap<>();
    for (int i = 0; i < result.size(); i++) {
      String name = result.argumentName(i);
      if (name != null && result.argument(i) instanceof Def type) {
        Def earlier = types.putIfAbsent(name, type);
        if (earlier != null && earlier != type) {
          String message = "$%s is a '%s' here and a '%s' before. Give it one type.";
          flaws.add(
              new Flaw(
                  message.formatted(name, type.name(), earlier.name()), result.argumentSpan(i)));
        }
      }
    }
  }

  /** Takes one argument, which is a dag if it gives an operand's parts. */
  private boolean takeNested(Instruction.Operand operand) {
    int index = next++;
    OperandType type = operand.type();
    Value given = result.argument(index);
    if (type.parts().isEmpty()) {
      take(result, index, type, operand);
    } else if (given instanceof Def whole && whole.isA("Operand")) {
      accept(result, index, operand);
    } else if (given instanceof DagValue parts
        && parts.operator() == type.def()
        && parts.size() == type.parts().size()) {
      for (int i = 0; i < parts.size(); i++) {
        take(parts, i, type.parts().get(i).type(), operand);
      }
    } else {
      String parts =
          type.parts().stream()
              .map(part -> part.type().def().name())
              .collect(Collectors.joining(", "));
      String message =
          "$%s of '%s' is made of parts. Write %s:$%1$s, or (%3$s ...) with a value for each of %s.";
      flaws.add(
          new Flaw(
              message.formatted(operand.name(), instruction.name(), type.def().name(), parts),
              result.argumentSpan(index)));
    }
    return true;
  }

  /** Takes one argument for the whole operand, or else one for each of its parts. */
  private boolean takeFlat(Instruction.Operand operand) {
    OperandType type = operand.type();
    Value given = result.argument(next);
    if (type.width() == 1) {
      boolean optional = type.def().isA("OptionalDefOperand") && !type.parts().isEmpty();
      boolean register = given instanceof Def def && def.isA("Register");
      take(result, next++, optional && register ? type.parts().get(0).type() : type, operand);
    } else if (given instanceof Def && misfit(given, type) == null) {
      String name = result.argumentName(next);
      if (name != null && isParsedByParts(type)) {
        Span span = result.argumentSpan(next);
        for (OperandType.Part part : type.parts()) {
          parameters.add(new Parameter(name + "." + part.name(), part.type().def(), operand, span));
        }
      } else {
        accept(result, next, operand);
      }
      next++;
    } else if (next + type.width() > result.size()) {
      return false;
    } else {
      type.parts().forEach(part -> take(result, next++, part.type(), operand));
    }
    return true;
  }

  /** Whether the assembler reads each part of an operand as an operand of its own. */
  public static boolean isParsedByParts(OperandType type) {
    return type.width() > 1
        && type.def().find("ParserMatchClass") instanceof Def parser
        && parser.text("Name").equals("Imm");
  }

  private void take(DagValue list, int index, OperandType wanted, Instruction.Operand operand) {
    Value given = list.argument(index);
    String reason = given == FailedValue.FAILED ? null : misfit(given, wanted);
    if (reason == null) {
      accept(list, index, operand);
    } else {
      String message = "'%s' does not fit $%s of '%s': %s.";
      flaws.add(
          new Flaw(
              message.formatted(given, operand.name(), instruction.name(), reason),
              list.argumentSpan(index)));
    }
  }

  private @Nullable String misfit(Value given, OperandType wanted) {
    String name = wanted.def().name();
    if (!nested && (given == wanted.def() || isNoRegister(given))) {
      return null;
    } else if (wanted.registerClass() != null) {
      return registerMisfit(given, wanted.registerClass());
    } else if (!wanted.def().isA("Operand")) {
      return "an alias cannot fill an operand of type '" + name + "'";
    } else if (given instanceof Def def && def.isA("Operand")) {
      return nested || def.find("Type") == wanted.def().find("Type")
          ? null
          : "its value type is not that of '" + name + "'";
    }
    return Conversions.toInt(given) == null ? "it takes a number or a '" + name + "'" : null;
  }

  private @Nullable String registerMisfit(Value given, Def wanted) {
    String expected = "it takes a register of '" + wanted.name() + "'";
    if (!(given instanceof Def def)) {
      return expected;
    }
    Def offered = OperandType.registerClassOf(def);
    if (isNoRegister(def)
        || def.isA("RegisterByHwMode")
        || (offered != null && !offered.isA("RegisterClass"))) {
      return null;
    } else if (offered == null && !def.isA("Register")) {
      return expected;
    } else if (!wanted.isA("RegisterClass")) {
      return "'" + wanted.name() + "' depends on the hardware mode, and so must what fills it";
    }
    RegisterClass outer = registers.registerClass(wanted);
    if (outer == null) {
      return null;
    } else if (offered == null) {
      return outer.members().contains(registers.register(def)) ? null : expected;
    }
    RegisterClass inner = registers.registerClass(offered);
    return inner == null || registers.isSubclass(inner, outer)
        ? null
        : "it takes '" + wanted.name() + "' or a subclass of it";
  }

  private static boolean isNoRegister(Value given) {
    return given instanceof Def def && def.isNamed("zero_reg");
  }

  /** Notes an argument that fits. It needs a name just if it is not fixed. */
  private void accept(DagValue list, int index, Instruction.Operand operand) {
    Value given = list.argument(index);
    String name = list.argumentName(index);
    Span span = list.argumentSpan(index);
    if (given instanceof Def type
        && !type.isA("Register")
        && !type.isA("RegisterByHwMode")
        && !isNoRegister(type)) {
      if (name == null) {
        String message = "Name this operand, as in %s:$%s, and use the name in the alias's text.";
        flaws.add(new Flaw(message.formatted(type.name(), operand.name()), span));
      } else {
        parameters.add(new Parameter(name, type, operand, span));
      }
      return;
    }
    IntValue number = Conversions.toInt(given);
    if (number != null) {
      constants.add(new Constant(number.value(), span));
    }
    boolean mayBeNamed =
        given == FailedValue.FAILED
            || (given instanceof Def def && def.isA("RegisterByHwMode"))
            || (!nested && (isNoRegister(given) || given instanceof BitsValue));
    if (name != null && !mayBeNamed) {
      String message = "'%s' is fixed, so it cannot have the name $%s. Remove the name.";
      flaws.add(new Flaw(message.formatted(given, name), span));
    }
  }
}
