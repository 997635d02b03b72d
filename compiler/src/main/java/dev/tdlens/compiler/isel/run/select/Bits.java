package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.List;
import java.util.OptionalLong;

/** What the matcher's tests need to know about the bits of values. */
final class Bits {
  private static final int MAX_DEPTH = 6;

  private Bits() {}

  /** Whether every defined lane of a vector is the constant 0, or -1. */
  static boolean isSplatOf(Edge vector, long wanted) {
    Edge source = vector;
    for (int i = 0; i < MAX_DEPTH && source.node().is(Isd.BITCAST) && hasOperands(source, 1); i++) {
      source = source.operand(0);
    }
    long lane = maskOf(source.type().scalar());
    List<Edge> defined =
        source.node().operands().stream().filter(o -> !o.node().is(Isd.UNDEF)).toList();
    return isVectorLiteral(source)
        && !defined.isEmpty()
        && defined.stream().allMatch(o -> hasBits(o, wanted, lane));
  }

  static boolean isVectorLiteral(Edge value) {
    return value.node().is(Isd.BUILD_VECTOR) || value.node().is(Isd.SPLAT_VECTOR);
  }

  private static boolean hasBits(Edge value, long wanted, long mask) {
    if (value.node().detail() instanceof Detail.FpConstant real) {
      return Double.doubleToRawLongBits(real.value()) == wanted;
    }
    return value.integer().isPresent() && ((value.integer().getAsLong() ^ wanted) & mask) == 0;
  }

  /**
   * Whether a node is an {@code and} or an {@code or} with a mask. The combiner drops the bits of a
   * mask that cannot change the result, so those may be missing.
   */
  static boolean isMasked(Edge value, boolean and, long wanted) {
    if (!value.node().is(and ? Isd.AND : Isd.OR) || !hasOperands(value, 2)) {
      return false;
    }
    OptionalLong given = value.operand(1).integer();
    long width = maskOf(value.type());
    long harmless = and ? zeros(value.operand(0), 0) : ones(value.operand(0));
    return given.isPresent()
        && (given.getAsLong() & ~wanted & width) == 0
        && (wanted & ~given.getAsLong() & ~harmless & width) == 0;
  }

  private static long ones(Edge value) {
    return value.node().is(Isd.OR) && hasOperands(value, 2)
        ? value.operand(1).integer().orElse(0)
        : 0;
  }

  /** The bits that are certainly zero, as far as masks, shifts and zero-extensions tell. */
  private static long zeros(Edge value, int depth) {
    if (value.integer().isPresent()) {
      return ~value.integer().getAsLong();
    } else if (value.node().detail() instanceof Detail.Memory access) {
      ValueType loaded = access.resize() == Detail.Resize.ZERO_EXTEND ? access.type() : null;
      return loaded == null ? 0 : ~maskOf(loaded);
    } else if (value.node().is(Isd.ZERO_EXTEND) && hasOperands(value, 1)) {
      return ~maskOf(value.operand(0).type());
    } else if (depth == MAX_DEPTH || !hasOperands(value, 2)) {
      return 0;
    }
    long left = zeros(value.operand(0), depth + 1);
    long amount = value.operand(1).integer().orElse(-1);
    boolean shifts = amount >= 0 && amount < Math.min(value.type().bits(), Long.SIZE);
    Opcode opcode = value.opcode();
    if (opcode == Isd.AND) {
      return left | zeros(value.operand(1), depth + 1);
    } else if (opcode == Isd.OR || opcode == Isd.XOR) {
      return left & zeros(value.operand(1), depth + 1);
    } else if (shifts && opcode == Isd.SHL) {
      return ~(~left << amount);
    }
    return shifts && opcode == Isd.SRL ? ~((~left & maskOf(value.type())) >>> amount) : 0;
  }

  private static boolean hasOperands(Edge value, int count) {
    return value.node().operands().size() == count;
  }

  private static long maskOf(ValueType type) {
    return type.bits() >= Long.SIZE ? -1 : (1L << type.bits()) - 1;
  }
}
