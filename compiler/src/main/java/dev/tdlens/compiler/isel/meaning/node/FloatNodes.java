package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.logic.circuit.FloatFormat;
import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The meanings of LLVM's nodes on floating point, in the default rounding mode. A computed NaN is
 * unknown, since LLVM does not say which one it is.
 */
final class FloatNodes {
  static final Map<Opcode, LaneOperation> ALL = new HashMap<>();

  static {
    define("FNEG", 1, 1, (a, b, c, width) -> PartialBits.of(negated(a)));
    define("FABS", 1, 1, (a, b, c, width) -> PartialBits.of(magnitude(a)));
    define(
        "FCOPYSIGN",
        2,
        1,
        (a, b, c, width) -> PartialBits.of(b.isNegative().choose(a.or(a.signBit()), magnitude(a))));
    define("FADD", 2, 2, (a, b, c, width) -> sum(a, b));
    define("FSUB", 2, 2, (a, b, c, width) -> sum(a, negated(b)));
    define("FMUL", 2, 2, (a, b, c, width) -> number(a.with(Gate.FMUL, b)));
    define("FDIV", 2, 2, (a, b, c, width) -> number(a.with(Gate.FDIV, b)));
    define("FMA", 3, 3, (a, b, c, width) -> number(a.fusedMultiplyAdd(b, c)));
    unary("FSQRT", Gate.FSQRT, 1);
    unary("FFLOOR", Gate.FLOOR, 1);
    unary("FCEIL", Gate.CEILING, 1);
    unary("FROUNDEVEN", Gate.NEAREST, 1);
    unary("FRINT", Gate.NEAREST, 1);
    unary("FNEARBYINT", Gate.NEAREST, 1);
    unary("FP_EXTEND", Gate.FRESIZE, 0);
    unary("FP_ROUND", Gate.FRESIZE, 0);
    unary("SINT_TO_FP", Gate.FROM_SIGNED, 0);
    unary("UINT_TO_FP", Gate.FROM_UNSIGNED, 0);
    define(
        "FTRUNC",
        1,
        1,
        (a, b, c, width) ->
            number(a.isNegative().choose(a.to(Gate.CEILING, width), a.to(Gate.FLOOR, width))));
    define(
        "FP_TO_SINT",
        1,
        0,
        (a, b, c, width) ->
            PartialBits.of(a.to(Gate.TO_SIGNED, width)).onlyIf(isBelow(magnitude(a), width - 1)));
    define(
        "FP_TO_UINT",
        1,
        0,
        (a, b, c, width) ->
            PartialBits.of(a.to(Gate.TO_UNSIGNED, width))
                .onlyIf(isBelow(a, width).and(a.isNegative().not())));
    for (String kind : List.of("NUM", "NUM_IEEE", "IMUM", "IMUMNUM")) {
      define("FMIN" + kind, 2, 2, (a, b, c, width) -> ordered(a, b, a, b));
      define("FMAX" + kind, 2, 2, (a, b, c, width) -> ordered(a, b, b, a));
    }
  }

  private FloatNodes() {}

  /** Whether the lanes of a type are of a format that a circuit computes with. */
  static boolean hasFormat(ValueType type) {
    return type.scalar().is("f16") || type.scalar().is("f32") || type.scalar().is("f64");
  }

  private static void define(String name, int arity, int alike, LaneOperation.Strict body) {
    ALL.put(Opcode.generic(name), LaneOperation.strict(arity, alike, body));
  }

  private static void unary(String name, Gate gate, int alike) {
    define(name, 1, alike, (a, b, c, width) -> number(a.to(gate, width)));
  }

  private static PartialBits number(Wire value) {
    return PartialBits.of(value).onlyIf(isNumber(value));
  }

  /**
   * A target may be allowed to fuse a product into a sum, so the sum counts where that is the same.
   */
  private static PartialBits sum(Wire a, Wire b) {
    Wire sum = a.with(Gate.FADD, b);
    PartialBits value = number(sum);
    for (Wire fused : new Wire[] {a.fusedWith(b), b.fusedWith(a)}) {
      value = fused == null ? value : value.onlyIf(fused.test(Gate.EQUAL, sum));
    }
    return value;
  }

  static Wire isNumber(Wire value) {
    Wire infinity =
        value.constant(FloatFormat.ofWidth(value.width()).encode(Double.POSITIVE_INFINITY));
    return infinity.test(Gate.BELOW, magnitude(value)).not();
  }

  static Wire isZero(Wire value) {
    return magnitude(value).equalTo(0);
  }

  private static Wire negated(Wire a) {
    return a.xor(a.signBit());
  }

  private static Wire magnitude(Wire a) {
    return a.and(a.signBit().not());
  }

  private static Wire isBelow(Wire a, int power) {
    return a.test(
        Gate.FLESS, a.constant(FloatFormat.ofWidth(a.width()).encode(Math.scalb(1.0, power))));
  }

  /**
   * The kinds of minimum and maximum differ on NaNs and on zeros of both signs; those are left out.
   */
  private static PartialBits ordered(Wire a, Wire b, Wire ifLess, Wire otherwise) {
    Wire less = a.test(Gate.FLESS, b);
    return PartialBits.of(less.choose(ifLess, otherwise))
        .onlyIf(less.or(b.test(Gate.FLESS, a)).or(a.test(Gate.EQUAL, b).and(isNumber(a))));
  }
}
