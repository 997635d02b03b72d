package dev.tdlens.compiler.machine.encoding;

import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.OperandType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operand as an encoding sees it: an entry of {@code outs} or {@code ins}, or one of its named
 * parts.
 *
 * @param names its own name, then that of the operand that it is tied to, whose bits serve it too
 */
public record EncodedOperand(List<String> names, OperandType type, Instruction.Operand whole) {
  /** An instruction's operands, with the named parts of one in its place. */
  public static List<EncodedOperand> allOf(Instruction instruction) {
    List<EncodedOperand> all = new ArrayList<>();
    for (Instruction.Operand operand : instruction.operands()) {
      List<OperandType.Part> parts = operand.type().parts();
      int first = operand.position();
      if (operand.partNames().isEmpty()) {
        List<String> names = names(operand.name(), first, operand.type().width(), instruction);
        all.add(new EncodedOperand(names, operand.type(), operand));
      }
      for (int i = 0; i < operand.partNames().size(); i++) {
        List<String> names = names(operand.partNames().get(i), first + i, 1, instruction);
        OperandType type = parts.isEmpty() ? operand.type() : parts.get(i).type();
        all.add(new EncodedOperand(names, type, operand));
      }
    }
    return all;
  }

  private static List<String> names(String own, int first, int count, Instruction instruction) {
    for (Instruction.Tie tie : instruction.ties()) {
      if (tie.input() >= first && tie.input() < first + count) {
        return List.of(own, nameAt(tie.output(), instruction));
      } else if (tie.output() >= first && tie.output() < first + count) {
        return List.of(own, nameAt(tie.input(), instruction));
      }
    }
    return List.of(own);
  }

  private static String nameAt(int position, Instruction instruction) {
    Instruction.Operand operand = instruction.operandAt(position);
    return operand.partNames().isEmpty()
        ? operand.name()
        : operand.partNames().get(position - operand.position());
  }

  public String name() {
    return names.get(0);
  }

  /** The field of its name in an encoding, or else that of the operand that it is tied to. */
  public @Nullable Value fieldIn(Encoding encoding) {
    Value own = encoding.def().find(name());
    return own == null && names.size() > 1 ? encoding.def().find(names.get(1)) : own;
  }

  /** Whether its field is {@code bits<0>}, which says that it takes no room on purpose. */
  public boolean isImpliedIn(Encoding encoding) {
    return fieldIn(encoding) instanceof BitsValue field && field.width() == 0;
  }

  /** Whether an encoding gives some of its bits a value, and so fixes it. */
  public boolean isFixedIn(Encoding encoding) {
    Value field = fieldIn(encoding);
    return field instanceof BitValue
        || (field instanceof BitsValue bits
            && Arrays.stream(bits.toArray()).anyMatch(BitValue.class::isInstance));
  }

  /** Whether any of its bits is in the word. */
  public boolean isPlacedIn(Encoding encoding) {
    for (Encoding.Slice slice : encoding.slices()) {
      int dot = slice.name().indexOf('.');
      if (names.contains(dot < 0 ? slice.name() : slice.name().substring(0, dot))) {
        return true;
      }
    }
    return false;
  }

  /** A mask of the bits of its value that go into the word unchanged; empty if C++ has a say. */
  public Optional<BigInteger> plainBitsIn(Encoding encoding) {
    boolean plain =
        type.parts().isEmpty()
            && type.def().text("EncoderMethod").isEmpty()
            && encoding.instruction().def().text("PostEncoderMethod").isEmpty()
            && encoding.slices().stream()
                .noneMatch(slice -> slice.hasEncoder() && slice.name().equals(name()));
    BigInteger placed = encoding.placedBitsOf(name());
    return plain && placed.signum() != 0 ? Optional.of(placed) : Optional.empty();
  }

  /** Whether a function, named or implied, decodes an operand of some type. */
  public static boolean hasDecoder(OperandType type) {
    return type.registerClass() != null || !type.def().text("DecoderMethod").isEmpty();
  }
}
