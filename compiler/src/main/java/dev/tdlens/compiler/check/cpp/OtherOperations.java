package dev.tdlens.compiler.check.cpp;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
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
public final class OtherOperations {

  /** The key of an operation that has no value. */
  public static final String NO_TYPE = "Other";

  /** Those that the legalizer can expand. */
  static final List<Opcode> EXPANDABLE =
      Opcode.generics(
          """
          ABDS ABDU AVGCEILS AVGCEILU AVGFLOORS AVGFLOORU CTLZ_ZERO_POISON CTTZ_ZERO_POISON
          SDIVREM UDIVREM SMUL_LOHI UMUL_LOHI SIGN_EXTEND_INREG FEXP FEXP2 FLOG FLOG2 FLOG10
          FP_TO_SINT FP_TO_UINT SINT_TO_FP UINT_TO_FP SETCC SELECT_CC BR_CC BRCOND
          """);

  /** Those that LLVM makes only if they are not Expand, and leaves alone if a backend makes one. */
  static final List<Opcode> WITH_CARRY = Opcode.generics("ADDC ADDE SUBC SUBE");

  static final List<Opcode> ALL =
      Stream.of(
              EXPANDABLE,
              Opcode.generics(
                  """
                  ANY_EXTEND SIGN_EXTEND ZERO_EXTEND TRUNCATE FP_EXTEND FP_ROUND LOAD STORE
                  BRIND TRAP
                  """))
          .flatMap(List::stream)
          .toList();

  private static final List<Opcode> UNTYPED = Opcode.generics("BRCOND BRIND TRAP");
  private static final List<Opcode> ON_REALS =
      Opcode.generics("FEXP FEXP2 FLOG FLOG2 FLOG10 FP_EXTEND FP_ROUND");

  /** LLVM forms these only if the single operations are not Legal. */
  private static final List<Opcode> PAIRED = Opcode.generics("SDIVREM UDIVREM SMUL_LOHI UMUL_LOHI");

  private static final List<Opcode> ON_ANY = Opcode.generics("SETCC SELECT_CC BR_CC LOAD STORE");

  private static final List<Opcode> BY_OPERAND =
      Opcode.generics("SETCC SINT_TO_FP UINT_TO_FP STORE");

  private OtherOperations() {}

  static boolean isUntyped(Opcode opcode) {
    return UNTYPED.contains(opcode);
  }

  /** Whether ordinary IR leads to an operation that is looked up under a type. */
  static boolean occurs(Opcode opcode, ValueType type) {
    return !type.isVector()
        && type.bits() > 1
        && !PAIRED.contains(opcode)
        && (ON_ANY.contains(opcode)
            || (ON_REALS.contains(opcode) ? type.isFloatingPoint() : type.isInteger()));
  }

  /** The type under which a node's action is kept; null for a vector or a pointer. */
  public static @Nullable String keyOf(PatternNode node) {
    Opcode opcode = CppRules.opcodeOf(node);
    if (opcode == null) {
      return scalar(node);
    } else if (BY_OPERAND.contains(opcode)) {
      return operand(node, 0);
    } else if (opcode == Isd.BR_CC) {
      return operand(node, 1);
    } else if (opcode == Isd.SIGN_EXTEND_INREG) {
      Def narrow = node.childCount() == 2 && scalar(node) != null ? node.child(1).def() : null;
      return narrow == null ? null : narrow.name();
    }
    return isUntyped(opcode) ? NO_TYPE : scalar(node);
  }

  /** The type that a node compares, under which the action for its condition code is kept. */
  static @Nullable String comparedBy(PatternNode node) {
    Opcode opcode = CppRules.opcodeOf(node);
    boolean compares = opcode == Isd.SETCC || opcode == Isd.SELECT_CC || opcode == Isd.BR_CC;
    return compares ? operand(node, 1) : null;
  }

  private static @Nullable String operand(PatternNode node, int index) {
    return index < node.childCount() ? scalar(node.child(index)) : null;
  }

  private static @Nullable String scalar(PatternNode node) {
    ValueType type = node.typeCount() == 0 ? null : node.type(0);
    return type == null || type.isVector() || type.isPointer() ? null : type.name();
  }
}
