package dev.tdlens.compiler.isel.global.mir;

import dev.tdlens.compiler.isel.global.mir.GenericTest.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a match in the notation of MIR. What MIR cannot say follows in a comment. */
public final class GenericMir {
  private final Banks banks;
  private final List<String> lines = new ArrayList<>();
  private final Map<String, String> registers = new HashMap<>();
  private int numbered;

  private GenericMir(Banks banks) {
    this.banks = banks;
  }

  /** One line for each instruction, the root last. */
  public static String of(GenericMatch match, Banks banks) {
    GenericMir writer = new GenericMir(banks);
    writer.instruction(match, null);
    return String.join("\n", writer.lines);
  }

  /** Writes an instruction, whose first result may be an operand of another. */
  private void instruction(GenericMatch match, @Nullable GenericOperand result) {
    List<String> notes = new ArrayList<>(match.tests().stream().map(GenericTest::text).toList());
    List<String> inputs = new ArrayList<>();
    for (GenericOperand input :
        match.operands().subList(match.results(), match.operands().size())) {
      inputs.add(input(input, notes));
    }
    StringJoiner results = new StringJoiner(", ", "", " = ").setEmptyValue("");
    for (int i = 0; i < match.results(); i++) {
      GenericOperand own = match.operands().get(i);
      results.add((i == 0 && result != null ? nameOf(result) : nameOf(own)) + traits(own));
    }
    String line = (results + match.opcode() + " " + String.join(", ", inputs)).strip();
    lines.add(notes.isEmpty() ? line : line + " ; " + String.join(", ", notes));
  }

  private String input(GenericOperand operand, List<String> notes) {
    if (operand.sameAs() != null) {
      return nameOf(operand.sameAs());
    } else if (operand.definedBy() != null) {
      instruction(operand.definedBy(), operand);
      return nameOf(operand);
    }
    boolean inRegister = operand.test(Kind.TYPE) != null || operand.test(Kind.ANY_POINTER) != null;
    String text =
        inRegister
            ? nameOf(operand) + traits(operand)
            : "$" + Objects.requireNonNullElse(operand.name(), "_");
    for (GenericTest test : operand.tests()) {
      switch (test.kind()) {
        case LITERAL -> text = test.text();
        case INTRINSIC -> text = "intrinsic(@" + test.text() + ")";
        case COMPARISON -> text = comparison(test.text());
        case BLOCK -> text = "%bb." + Objects.requireNonNullElse(operand.name(), "_");
        case CONSTANT -> {
          lines.add(text + " = " + GenericMatch.CONSTANT + " " + test.text());
          text = nameOf(operand);
        }
        case COMPLEX, OPERAND_CODE, IMMEDIATE_RANGE ->
            notes.add((inRegister ? nameOf(operand) : text) + " is " + test.text());
        default -> {}
      }
    }
    return text;
  }

  /** {@code ICMP_SLT} is {@code intpred(slt)}. */
  private static String comparison(String predicate) {
    String relation = predicate.substring(predicate.indexOf('_') + 1).toLowerCase(Locale.ROOT);
    return (predicate.startsWith("F") ? "floatpred(" : "intpred(") + relation + ")";
  }

  private String nameOf(GenericOperand operand) {
    return registers.computeIfAbsent(
        operand.path(), path -> "%" + (operand.name() != null ? operand.name() : numbered++));
  }

  /** The bank and the type, as in {@code :gprb(s32)}. A class stands for a bank that is unknown. */
  private String traits(GenericOperand operand) {
    String bank = "_";
    String type = "";
    for (GenericTest test : operand.tests()) {
      if (test.registerClass() != null) {
        bank = banks.of(test.registerClass()).map(def -> def.string("Name")).orElse(test.text());
      } else if (test.kind() == Kind.TYPE || test.kind() == Kind.ANY_POINTER) {
        type = test.text();
      }
    }
    return ":" + bank.toLowerCase(Locale.ROOT) + "(" + type + ")";
  }
}
