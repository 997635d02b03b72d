package dev.tdlens.compiler.isel.matcher;

import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.release.LlvmRelease;
import dev.tdlens.compiler.release.MatcherTrait;
import java.util.List;

/** Writes the types in rows as one release does, and tells which have shorter opcodes. */
final class TypeCells {
  private final LlvmRelease release;
  private final ModalTypes modalTypes;

  TypeCells(LlvmRelease release, List<Step> table) {
    this.release = release;
    modalTypes = new ModalTypes(table);
  }

  /** The width of a type that is one scalar integer in all modes; else 0. */
  static int integerBits(TypeSet type) {
    ValueType single = type.single();
    return single != null && single.isScalarInteger() ? single.bits() : 0;
  }

  static boolean isWord(int bits) {
    return bits == Integer.SIZE || bits == Long.SIZE;
  }

  static String byMode(TypeSet type) {
    return type.single() == null ? "ByHwMode" : "";
  }

  boolean isFirstModal(TypeSet type) {
    return type.single() == null && modalTypes.of(type) == 0;
  }

  Cells writeByMode(TypeSet type, Cells out) {
    return out.label(type.toString()).number(modalTypes.of(type));
  }

  Cells write(TypeSet types, Cells out) {
    ValueType type = types.single();
    if (type == null) {
      return writeByMode(types, out);
    }
    boolean named =
        !release.has(MatcherTrait.VARIABLE_LENGTH_TYPES)
            || (release.has(MatcherTrait.NAMED_SHORT_TYPES)
                && type.number() <= Cells.MAX_SHORT_UNSIGNED);
    String name = "MVT::" + type.name();
    return named ? out.symbol(name) : out.label(name).unsigned(type.number());
  }
}
