package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.FailedValue;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads an encoding of variable length: {@code (descend 0b01, (operand "$rd", 3))}. */
public final class EncodingDag {
  /** Something that LLVM cannot read, and where it is written. */
  public record Flaw(String message, Span place) {}

  private final Instruction instruction;
  private final EncodingBuilder word = new EncodingBuilder();
  private final List<Flaw> malformed = new ArrayList<>(0);
  private final List<Flaw> strangers = new ArrayList<>(0);
  private boolean failed;

  public EncodingDag(Instruction instruction, DagValue written) {
    this.instruction = instruction;
    read(written);
  }

  /** The parts that are not written as they must be. */
  public List<Flaw> malformed() {
    return malformed;
  }

  /** The parts that name no operand of the instruction. */
  public List<Flaw> strangers() {
    return strangers;
  }

  @Nullable Encoding encoding(EncodingStyle.Source source) {
    return failed || !malformed.isEmpty() ? null : word.build(source, instruction, true);
  }

  /** LLVM passes over a dag with any other operator. */
  private void read(DagValue dag) {
    switch (operatorOf(dag)) {
      case "ascend" -> IntStream.range(0, dag.size()).forEach(i -> readPart(dag, i));
      case "descend" ->
          IntStream.range(0, dag.size()).forEach(i -> readPart(dag, dag.size() - 1 - i));
      case "operand" -> readOperand(dag);
      case "slice" -> readSlice(dag);
      default -> {}
    }
  }

  private static String operatorOf(DagValue dag) {
    return dag.operator() instanceof Def operator ? operator.name() : "";
  }

  private void readPart(DagValue list, int index) {
    Value part = list.argument(index);
    Span place = list.argumentSpan(index);
    if (part instanceof DagValue inner) {
      read(inner);
    } else if (part instanceof BitValue) {
      word.add(part);
    } else if (part instanceof BitsValue bits) {
      List<Value> each = List.of(bits.toArray());
      each.forEach(word::add);
      if (each.contains(UnsetValue.UNSET)) {
        malformed.add(new Flaw("Some of these bits are '?'. Give each of them a value.", place));
      }
    } else if (part == FailedValue.FAILED) {
      failed = true;
    } else {
      String message =
          "'%s' has no width. Write bits such as 0b0101, an (operand ...) or a (slice ...).";
      malformed.add(new Flaw(message.formatted(part), place));
    }
  }

  private void readOperand(DagValue dag) {
    if (dag.size() >= 2
        && dag.argument(0) instanceof StringValue name
        && isBitNumber(dag.argument(1))
        && numberAt(dag, 1) > 0) {
      add(dag, name.value(), 0, numberAt(dag, 1));
    } else {
      String message = "Write (operand \"$name\", width), with a width of at least 1.";
      malformed.add(new Flaw(message, dag.span()));
    }
  }

  private void readSlice(DagValue dag) {
    if (dag.size() >= 3
        && dag.argument(0) instanceof StringValue name
        && isBitNumber(dag.argument(1))
        && isBitNumber(dag.argument(2))) {
      int one = numberAt(dag, 1);
      int other = numberAt(dag, 2);
      add(dag, name.value(), Math.min(one, other), Math.abs(one - other) + 1);
    } else {
      String message = "Write (slice \"$name\", high, low), with bit numbers from 0 up.";
      malformed.add(new Flaw(message, dag.span()));
    }
  }

  private static boolean isBitNumber(Value value) {
    return value instanceof IntValue number
        && number.value() >= 0
        && number.value() <= Short.MAX_VALUE;
  }

  private static int numberAt(DagValue dag, int index) {
    return (int) ((IntValue) dag.argument(index)).value();
  }

  private void add(DagValue dag, String reference, int offset, int width) {
    boolean hasEncoder = false;
    for (Value argument : dag.arguments()) {
      if (argument instanceof DagValue coder
          && List.of("encoder", "decoder").contains(operatorOf(coder))) {
        hasEncoder |= operatorOf(coder).equals("encoder");
        if (coder.size() == 0 || !(coder.argument(0) instanceof StringValue)) {
          String message = "Write (%s \"function\"), with the function's name in quotes.";
          malformed.add(new Flaw(message.formatted(operatorOf(coder)), coder.span()));
        }
      }
    }
    List<String> known = references();
    if (!known.contains(reference)) {
      String message = "'%s' has no operand \"%s\" to put in these bits.%s";
      String hint = Spelling.hint(reference, known);
      strangers.add(
          new Flaw(message.formatted(instruction.name(), reference, hint), dag.argumentSpan(0)));
    }
    word.addOperand(reference.replaceFirst("^\\$", ""), offset, width, hasEncoder);
  }

  /** All the ways in which the dag may name an operand or a part of one. */
  private List<String> references() {
    List<String> references = new ArrayList<>();
    for (Instruction.Operand operand : instruction.operands()) {
      references.add("$" + operand.name());
      operand.partNames().forEach(part -> references.add("$" + part));
      for (OperandType.Part part : operand.type().parts()) {
        if (part.name() != null) {
          references.add("$" + operand.name() + "." + part.name());
        }
      }
    }
    return references;
  }
}
