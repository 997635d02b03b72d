package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.LoweringTrait;
import java.util.Set;

/**
 * Whether an action makes the legalizer replace a node. Where it has no code for an opcode, it
 * leaves the node as it is, whatever the action says, and the selector still meets it. "Yes" is
 * certain, and "no" may mean only that it depends on other actions.
 */
final class Legalization {
  /** The scalar operations that Expand leaves alone. */
  private static final Set<Opcode> ELEMENTARY = set("ADD AND OR XOR SHL SRL SRA");

  /** These are expanded only where the high half, or a narrower product, is available. */
  private static final Set<Opcode> WIDE_PRODUCTS = set("SMUL_LOHI UMUL_LOHI");

  private static final String IN_LIBRARIES =
      """
      MUL SDIV UDIV SREM UREM FADD FSUB FMUL FDIV FREM FMA FSQRT FSIN FCOS FPOW FEXP FEXP2 FLOG FLOG2
      FLOG10 FMINNUM FMAXNUM FFLOOR FCEIL FTRUNC FRINT FNEARBYINT FROUND FROUNDEVEN FP_TO_SINT
      FP_TO_UINT SINT_TO_FP UINT_TO_FP
      """;

  private static final Set<Opcode> CALLED = set(IN_LIBRARIES + "SDIVREM UDIVREM");
  private static final Set<Opcode> CALLED_OF_LATE = set("CTPOP CTLZ_ZERO_POISON");

  private static final Set<Opcode> PROMOTED =
      set(
          IN_LIBRARIES
              + """
              AND OR XOR BSWAP BITREVERSE CTPOP CTLZ CTTZ CTLZ_ZERO_POISON CTTZ_ZERO_POISON SMUL_LOHI
              UMUL_LOHI FNEG FABS FCOPYSIGN SELECT SELECT_CC SETCC BR_CC
              """);
  private static final Set<Opcode> PROMOTED_OF_LATE = set("SMIN SMAX UMIN UMAX FMINIMUM FMAXIMUM");

  private Legalization() {}

  private static Set<Opcode> set(String names) {
    return Set.copyOf(Opcode.generics(names));
  }

  /**
   * It speaks of the opcodes that {@link PlainOperations} and {@link OtherOperations} can expand.
   */
  static boolean replaces(Action action, Opcode opcode, boolean vector, LlvmRelease release) {
    boolean current = release.has(LoweringTrait.CURRENT_LEGALIZER);
    return switch (action) {
      case LEGAL, CUSTOM -> false;
      case EXPAND -> vector || !(ELEMENTARY.contains(opcode) || WIDE_PRODUCTS.contains(opcode));
      case LIB_CALL ->
          !vector && (CALLED.contains(opcode) || (current && CALLED_OF_LATE.contains(opcode)));
      case PROMOTE ->
          vector || PROMOTED.contains(opcode) || (current && PROMOTED_OF_LATE.contains(opcode));
    };
  }
}
