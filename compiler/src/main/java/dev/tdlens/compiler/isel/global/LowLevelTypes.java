package dev.tdlens.compiler.isel.global;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.Def;
import org.jspecify.annotations.Nullable;

/**
 * Spells GlobalISel's types as MIR does.
 *
 * @param extended whether the build passes {@code -gisel-extended-llt}, under which a type tells
 *     integers from floating-point values
 */
public record LowLevelTypes(boolean extended) {
  public static boolean exists(ValueType type) {
    return type.isVector() || type.isInteger() || type.isFloatingPoint();
  }

  /** The type of a node's value, which must have a low-level one. */
  static ValueType require(PatternNode node, int value) {
    ValueType type = node.type(value);
    if (!exists(type)) {
      SkipReason reason =
          type.isPointer() ? SkipReason.UNSIZED_POINTER : SkipReason.NO_LOW_LEVEL_TYPE;
      throw new Skip.Stop(reason, node, type);
    }
    return type;
  }

  /** The type for an operand of a generic instruction, which may go by sizes alone. */
  String spell(ValueType type, @Nullable Def instruction) {
    boolean bySize =
        !extended
            || (instruction != null && instruction.find("GISelMatchGenericTypes") == BitValue.ONE);
    String lane = bySize ? "s" + type.scalar().bits() : type.scalar().name();
    if (type.isScalableVector()) {
      return "<vscale x " + type.lanes() + " x " + lane + ">";
    }
    return type.lanes() > 1 ? "<" + type.lanes() + " x " + lane + ">" : lane;
  }
}
