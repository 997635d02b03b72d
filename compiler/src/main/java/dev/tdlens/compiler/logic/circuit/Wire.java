package dev.tdlens.compiler.logic.circuit;

import dev.tdlens.compiler.logic.BitFunction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A bit vector in a {@link Circuit}. Two that are built alike are one object. */
public final class Wire {
  final Circuit circuit;
  final Gate gate;
  final int width;
  final Wire[] operands;

  /** The value of a constant, or what tells one input from another. */
  final long number;

  /**
   * The name of an unknown function, a {@link BitFunction}, or an input's {@link Circuit.Domain}.
   */
  final @Nullable Object detail;

  /** Its place in the circuit, which is after its operands. */
  final int index;

  /** The places of its first three operands, with the last repeated, and the width of the first. */
  final int first;

  final int second;
  final int third;
  private final int from;

  Wire(
      Circuit circuit,
      Gate gate,
      int width,
      Wire[] operands,
      long number,
      @Nullable Object detail) {
    this.circuit = circuit;
    this.gate = gate;
    this.width = width;
    this.operands = operands;
    this.number = number;
    this.detail = detail;
    index = circuit.size();
    int last = operands.length - 1;
    first = last < 0 ? index : operands[0].index;
    second = last < 1 ? first : operands[1].index;
    third = last < 2 ? second : operands[2].index;
    from = last < 0 ? width : operands[0].width;
  }

  public int width() {
    return width;
  }

  public boolean isConstant() {
    return gate == Gate.CONSTANT;
  }

  /** Whether it is a certain constant, cut to its width. */
  public boolean is(long value) {
    return isConstant() && number == (value & Gate.mask(width));
  }

  /** A constant as wide as this. */
  public Wire constant(long value) {
    return circuit.constant(width, value);
  }

  /** The constant as wide as this that has only its highest bit set. */
  public Wire signBit() {
    return constant(1L << (width - 1));
  }

  /** Applies a gate whose value is as wide as its operands. */
  public Wire with(Gate applied, Wire other) {
    return circuit.gate(applied, width, this, other);
  }

  public Wire with(Gate applied, long other) {
    return with(applied, constant(other));
  }

  /** Applies a gate with one operand. */
  public Wire to(Gate applied, int newWidth) {
    return circuit.gate(applied, newWidth, this);
  }

  /** Applies a comparison. */
  public Wire test(Gate applied, Wire other) {
    return circuit.gate(applied, 1, this, other);
  }

  public Wire fusedMultiplyAdd(Wire factor, Wire addend) {
    boolean ordered = index < factor.index;
    return circuit.gate(Gate.FMA, width, ordered ? this : factor, ordered ? factor : this, addend);
  }

  public Wire and(Wire other) {
    return with(Gate.AND, other);
  }

  public Wire or(Wire other) {
    return with(Gate.OR, other);
  }

  public Wire xor(Wire other) {
    return with(Gate.XOR, other);
  }

  public Wire not() {
    return with(Gate.XOR, -1);
  }

  public Wire equalTo(long value) {
    return test(Gate.EQUAL, constant(value));
  }

  public Wire isNegative() {
    return test(Gate.LESS, constant(0));
  }

  public Wire resize(int newWidth) {
    return to(Gate.RESIZE, newWidth);
  }

  /** Cuts off, or repeats the sign. */
  public Wire resizeSigned(int newWidth) {
    return to(newWidth > width ? Gate.SIGN_EXTEND : Gate.RESIZE, newWidth);
  }

  /** For a truth value: one wire where it holds, and another where it does not. */
  public Wire choose(Wire yes, Wire no) {
    return circuit.gate(Gate.CHOOSE, yes.width, this, yes, no);
  }

  /** A function's value for this, which is extended by its sign. */
  public Wire through(BitFunction function) {
    return circuit.function(function, this);
  }

  /** What a function was applied to, if this is its value at some width. */
  public @Nullable Wire before(BitFunction function) {
    if (gate == Gate.RESIZE) {
      return operands[0].before(function);
    }
    return function.equals(detail) ? operands[0] : null;
  }

  /** If this is a floating-point product, perhaps negated: its sum with an addend, rounded once. */
  public @Nullable Wire fusedWith(Wire addend) {
    boolean negated = gate == Gate.XOR && operands[1].equals(signBit());
    Wire product = negated ? operands[0] : this;
    if (product.gate != Gate.FMUL) {
      return null;
    }
    Wire factor = negated ? product.operands[0].xor(signBit()) : product.operands[0];
    return factor.fusedMultiplyAdd(product.operands[1], addend);
  }

  long compute(long a, long b, long c) {

    long value =
        detail instanceof BitFunction function
            ? function.apply(Gate.signed(a, from))
            : gate.apply(width, from, a, b, c);
    return value & Gate.mask(width);
  }

  /** Operands are compared by identity, since each is the only one of its kind. */
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Wire that)
        || gate != that.gate
        || width != that.width
        || number != that.number
        || operands.length != that.operands.length) {
      return false;
    }
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].index != that.operands[i].index) {
        return false;
      }
    }
    return Objects.equals(detail, that.detail);
  }

  @Override
  public int hashCode() {
    int hash = (gate.hashCode() * 67 + width) * 8191 + Long.hashCode(number * 0x9E3779B97F4A7C15L);
    for (Wire operand : operands) {
      hash = hash * 1021 + operand.index;
    }
    return hash;
  }
}
