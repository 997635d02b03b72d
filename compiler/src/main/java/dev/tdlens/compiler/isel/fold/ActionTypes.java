package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.machine.node.Opcode;
import java.util.List;
import java.util.OptionalInt;

/** Which of a node's types the legalizer looks its action up by. */
final class ActionTypes {
  private static final List<Opcode> BY_FIRST =
      Opcode.generics(
          """
          SINT_TO_FP UINT_TO_FP FP_TO_FP16 FP_TO_BF16 LRINT LLRINT LROUND LLROUND EXTRACT_VECTOR_ELT
          IS_FPCLASS SETCC STRICT_FSETCC STRICT_FSETCCS STORE MSTORE ATOMIC_STORE
          """);
  private static final List<Opcode> BY_SECOND =
      Opcode.generics("SIGN_EXTEND_INREG BR_CC VECREDUCE_SEQ_FADD");

  private ActionTypes() {}

  /** The operand, not counting the chain, whose type decides; empty if the first result's does. */
  static OptionalInt decidingOperand(Opcode opcode) {
    if (BY_SECOND.contains(opcode)) {
      return OptionalInt.of(1);
    }
    boolean first =
        opcode.isReduction()
            || BY_FIRST.contains(opcode)
            || BY_FIRST.contains(opcode.withoutStrict());
    return first ? OptionalInt.of(0) : OptionalInt.empty();
  }
}
