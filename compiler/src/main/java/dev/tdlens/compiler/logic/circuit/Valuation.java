package dev.tdlens.compiler.logic.circuit;

import java.util.Map;
import java.util.Objects;

/** A value for each wire of a circuit. */
public final class Valuation {
  final long[] values;

  /** Picks one of the many functions that an unknown one could be. */
  long salt;

  Valuation(Circuit circuit) {
    values = new long[circuit.size()];
    circuit.all().forEach(wire -> values[wire.index] = wire.isConstant() ? wire.number : 0);
  }

  /** What follows from given values of inputs and unknown functions. Other inputs are zero. */
  public static Valuation of(Circuit circuit, Map<Wire, Long> given) {
    Valuation valuation = new Valuation(circuit);
    for (Wire wire : circuit.all()) {
      Long value = given.get(wire);
      if (value == null) {
        valuation.update(new Wire[] {wire});
      } else {
        valuation.values[wire.index] = value;
      }
    }
    return valuation;
  }

  public long get(Wire wire) {
    return values[wire.index];
  }

  public boolean holds(Wire truth) {
    return get(truth) != 0;
  }

  /** The commonest gates are computed in place, since a search spends its time here. */
  void update(Wire[] operandsFirst) {
    for (Wire wire : operandsFirst) {
      long a = values[wire.first];
      long b = values[wire.second];
      values[wire.index] =
          switch (wire.gate) {
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case CHOOSE -> a != 0 ? b : values[wire.third];
            case CONSTANT, INPUT -> get(wire);
            case UNKNOWN -> guess(wire);
            default -> wire.compute(a, b, values[wire.third]);
          };
    }
  }

  private long guess(Wire unknown) {
    long hash = salt + Objects.hashCode(unknown.detail);
    for (Wire operand : unknown.operands) {
      hash = scramble(hash) + get(operand);
    }
    hash = scramble(hash);
    // Small values and all ones would otherwise hardly ever come up.
    return ((salt & 3) == 0 ? hash >> 62 : hash) & Gate.mask(unknown.width);
  }

  private static long scramble(long value) {
    long mixed = (value ^ value >>> 31) * 0x9E3779B97F4A7C15L;
    return (mixed ^ mixed >>> 29) * 0xD6E8FEB86659FD93L;
  }
}
