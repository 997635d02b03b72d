package dev.tdlens.compiler.isel.fold;

import java.util.OptionalInt;

/** Which of a node's types the legalizer looks its action up by. */
public final class ActionTypes {
  private ActionTypes() {}

  /** The operand, not counting the chain, whose type decides; empty if the first result's does. */
  public static OptionalInt decidingOperand(String opcode) {
    return switch (opcode.substring(opcode.lastIndexOf(':') + 1).replace("STRICT_", "")) {
      case "SINT_TO_FP",
          "UINT_TO_FP",
          "FP_TO_FP16",
          "FP_TO_BF16",
          "LRINT",
          "LLRINT",
          "LROUND",
          "LLROUND",
          "EXTRACT_VECTOR_ELT",
          "IS_FPCLASS",
          "SETCC",
          "FSETCC",
          "FSETCCS",
          "STORE",
          "MSTORE",
          "ATOMIC_STORE" ->
          OptionalInt.of(0);
      case "SIGN_EXTEND_INREG", "BR_CC", "VECREDUCE_SEQ_FADD" -> OptionalInt.of(1);
      default -> opcode.startsWith("ISD::VECREDUCE_") ? OptionalInt.of(0) : OptionalInt.empty();
    };
  }
}
