package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Conversions, comparisons, branches and the rarer arithmetic. Whether they occur depends on other
 * actions, and some are looked up by another type than their result's. Only scalars are covered,
 * since the vector legalizer has its own keys.
 */
final class OtherOperations {
  static final String EXTEND_IN_REGISTER = "ISD::SIGN_EXTEND_INREG";

  /** The key of an operation that has no value. */
  static final String NO_TYPE = "Other";

  /** Those that the legalizer can expand. */
  static final List<String> EXPANDABLE =
      PlainOperations.opcodes(
          """
          ABDS ABDU AVGCEILS AVGCEILU AVGFLOORS AVGFLOORU CTLZ_ZERO_UNDEF CTTZ_ZERO_UNDEF
          SDIVREM UDIVREM SMUL_LOHI UMUL_LOHI SIGN_EXTEND_INREG FEXP FEXP2 FLOG FLOG2 FLOG10
          FP_TO_SINT FP_TO_UINT SINT_TO_FP UINT_TO_FP SETCC SELECT_CC BR_CC BRCOND
          """);

  /** Those that LLVM makes only if they are not Expand, and leaves alone if a backend makes one. */
  static final List<String> WITH_CARRY = PlainOperations.opcodes("ADDC ADDE SUBC SUBE");

  static final List<String> ALL =
      Stream.of(
              EXPANDABLE,
              PlainOperations.opcodes(
                  """
                  ANY_EXTEND SIGN_EXTEND ZERO_EXTEND TRUNCATE FP_EXTEND FP_ROUND BITCAST LOAD STORE
                  BRIND TRAP
                  """))
          .flatMap(List::stream)
          .toList();

  private static final List<String> UNTYPED = PlainOperations.opcodes("BRCOND BRIND TRAP");
  private static final List<String> ON_REALS =
      PlainOperations.opcodes("FEXP FEXP2 FLOG FLOG2 FLOG10 FP_EXTEND FP_ROUND");

  /** LLVM forms these only if the single operations are not Legal. */
  private static final List<String> PAIRED =
      PlainOperations.opcodes("SDIVREM UDIVREM SMUL_LOHI UMUL_LOHI");

  private static final List<String> ON_ANY =
      PlainOperations.opcodes("SETCC SELECT_CC BR_CC BITCAST LOAD STORE");

  private OtherOperations() {}

  static boolean isUntyped(String opcode) {
    return UNTYPED.contains(opcode);
  }

  /** Whether ordinary IR leads to an operation that is looked up under a type. */
  static boolean occurs(String opcode, ValueType type) {
    return !type.isVector()
        && type.bits() > 1
        && !PAIRED.contains(opcode)
        && (ON_ANY.contains(opcode)
            || (ON_REALS.contains(opcode) ? type.isFloatingPoint() : type.isInteger()));
  }

  /** The type under which a node's action is kept; null for a vector or a pointer. */
  static @Nullable String keyOf(PatternNode node) {
    String opcode = CppRules.opcodeOf(node);
    return switch (opcode) {
      case "ISD::SETCC", "ISD::SINT_TO_FP", "ISD::UINT_TO_FP", "ISD::STORE" -> operand(node, 0);
      case "ISD::BR_CC" -> operand(node, 1);
      case EXTEND_IN_REGISTER -> {
        Def narrow = node.childCount() == 2 && scalar(node) != null ? node.child(1).def() : null;
        yield narrow == null ? null : narrow.name();
      }
      default -> isUntyped(opcode) ? NO_TYPE : scalar(node);
    };
  }

  /** The type that a node compares, under which the action for its condition code is kept. */
  static @Nullable String comparedBy(PatternNode node) {
    return switch (CppRules.opcodeOf(node)) {
      case "ISD::SETCC", "ISD::SELECT_CC", "ISD::BR_CC" -> operand(node, 1);
      default -> null;
    };
  }

  private static @Nullable String operand(PatternNode node, int index) {
    return index < node.childCount() ? scalar(node.child(index)) : null;
  }

  private static @Nullable String scalar(PatternNode node) {
    ValueType type = node.typeCount() == 0 ? null : node.type(0);
    return type == null || type.isVector() || type.isPointer() ? null : type.name();
  }
}
