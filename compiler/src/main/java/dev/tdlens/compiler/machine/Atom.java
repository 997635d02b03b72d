package dev.tdlens.compiler.machine;

import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * A def that patterns use as a leaf or as a keyword.
 *
 * @param types what a value that it names may hold; unknown if it does not say
 * @param registerClass the class that it is or wraps, which may be a {@code RegClassByHwMode}
 */
public record Atom(Def def, Kind kind, TypeSet types, @Nullable Def registerClass)
    implements Symbol.Defined {
  /** The sorts of atom. */
  public enum Kind {
    REGISTER_CLASS,
    REGISTER_CLASS_BY_MODE,
    REGISTER_OPERAND,
    /** A {@code PointerLikeRegClass}. */
    POINTER_CLASS,
    REGISTER,
    SUB_REGISTER_INDEX,
    /** With a name, any value of the type; without, the type itself as an operand. */
    VALUE_TYPE,
    CONDITION_CODE,
    /** An {@code Operand} that is nothing else, and so cannot be matched. */
    OPERAND,
    ALL_ONES,
    ALL_ZEROS,
    /** {@code node}, a fragment's parameter. */
    NODE,
    SOURCE_VALUE,
    ZERO_REGISTER,
    UNDEF_TIED_INPUT,
    SET,
    IMPLICIT,
    /** A def that means nothing in a pattern. */
    OTHER;

    /** Whether a source leaf of this kind matches any value in a register. */
    public boolean isRegisterClass() {
      return this == REGISTER_CLASS
          || this == REGISTER_CLASS_BY_MODE
          || this == REGISTER_OPERAND
          || this == POINTER_CLASS;
    }
  }

  @Override
  public int hashCode() {
    return def.hashCode();
  }
}
