package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.HardwareMode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.TypeSystem;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * An {@code SDTypeConstraint}. A node's values are numbered results first, then operands.
 *
 * @param value the value that it constrains
 * @param other the value that it compares with; the same if there is none
 * @param types the types that it names, if any
 */
public record TypeConstraint(Def def, Kind kind, int value, int other, TypeSet types) {
  /** The sorts of constraint, each with its class and the field for the other value. */
  public enum Kind {
    TYPE("SDTCisVT", null),
    POINTER("SDTCisPtrTy", null),
    INTEGER("SDTCisInt", null),
    FLOATING_POINT("SDTCisFP", null),
    VECTOR("SDTCisVec", null),
    SAME_AS("SDTCisSameAs", "OtherOperandNum"),
    NAMES_SMALLER_TYPE("SDTCisVTSmallerThanOp", "OtherOperandNum"),
    SMALLER("SDTCisOpSmallerThanOp", "BigOperandNum"),
    ELEMENT_OF("SDTCisEltOfVec", "OtherOpNum"),
    SUBVECTOR_OF("SDTCisSubVecOfVec", "OtherOpNum"),
    HAS_ELEMENT("SDTCVecEltisVT", null),
    SAME_LANES("SDTCisSameNumEltsAs", "OtherOperandNum"),
    SAME_SIZE("SDTCisSameSizeAs", "OtherOperandNum");

    private final String className;
    private final @Nullable String otherField;

    Kind(String className, @Nullable String otherField) {
      this.className = className;
      this.otherField = otherField;
    }
  }

  static TypeConstraint read(Def def, TypeSystem types) {
    for (Kind kind : Kind.values()) {
      if (def.isA(kind.className)) {
        int value = (int) def.integer("OperandNum");
        int other = kind.otherField == null ? value : (int) def.integer(kind.otherField);
        return new TypeConstraint(def, kind, value, other, typesOf(def, kind, types));
      }
    }
    throw reject(
        def, "LLVM knows no such kind of type constraint. Derive it from an SDTCis class.");
  }

  private static TypeSet typesOf(Def def, Kind kind, TypeSystem types) {
    if (kind != Kind.TYPE && kind != Kind.HAS_ELEMENT) {
      return kind == Kind.POINTER ? types.pointers() : types.unknown();
    }
    TypeSet named = types.setOf(def.def("VT"));
    for (ValueType type : named.in(HardwareMode.DEFAULT)) {
      if (type.is("isVoid")) {
        throw reject(def, "A value cannot be of type isVoid.");
      }
      boolean lane = !type.isVector() && (type.isInteger() || type.isFloatingPoint());
      if (kind == Kind.HAS_ELEMENT && !lane) {
        throw reject(
            def, "A lane is an integer or floating-point scalar, which " + type + " is not.");
      }
    }
    return named;
  }

  private static Rejection reject(Def def, String message) {
    return new Rejection(def, "bad-node", message, def.span());
  }

  /** The constraint much as it was written, such as {@code SDTCisSameAs<0, 1>}. */
  public String notation() {
    String second = kind.otherField != null ? ", " + other : "";
    String type = def.isSet("VT") ? ", " + def.get("VT") : "";
    return kind.className + "<" + value + second + type + ">";
  }
}
