package dev.tdlens.compiler.isel.meaning.node;

import static dev.tdlens.compiler.logic.circuit.Gate.ADD;
import static dev.tdlens.compiler.logic.circuit.Gate.AND;
import static dev.tdlens.compiler.logic.circuit.Gate.ASHR;
import static dev.tdlens.compiler.logic.circuit.Gate.BELOW;
import static dev.tdlens.compiler.logic.circuit.Gate.EQUAL;
import static dev.tdlens.compiler.logic.circuit.Gate.LESS;
import static dev.tdlens.compiler.logic.circuit.Gate.LSHR;
import static dev.tdlens.compiler.logic.circuit.Gate.MUL;
import static dev.tdlens.compiler.logic.circuit.Gate.MUL_HIGH;
import static dev.tdlens.compiler.logic.circuit.Gate.SDIV;
import static dev.tdlens.compiler.logic.circuit.Gate.SHL;
import static dev.tdlens.compiler.logic.circuit.Gate.SREM;
import static dev.tdlens.compiler.logic.circuit.Gate.SUB;
import static dev.tdlens.compiler.logic.circuit.Gate.UDIV;
import static dev.tdlens.compiler.logic.circuit.Gate.UREM;

import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The meanings of LLVM's nodes on integers. What LLVM leaves undefined is unknown. */
final class IntegerNodes {
  static final Map<Opcode, LaneOperation> ALL = new HashMap<>();

  static {
    // Of a node that also yields a carry or an overflow, only the first result is known.
    for (String name : List.of("ADD", "PTRADD", "ADDC", "UADDO", "SADDO")) {
      bitwise(name, (a, b) -> a.carrying(ADD, b));
    }
    for (String name : List.of("SUB", "SUBC", "USUBO", "SSUBO")) {
      bitwise(name, (a, b) -> a.carrying(SUB, b));
    }
    bitwise("MUL", (a, b) -> a.carrying(MUL, b));
    bitwise("AND", PartialBits::and);
    bitwise("OR", PartialBits::or);
    bitwise("XOR", PartialBits::xor);
    resize("ANY_EXTEND", PartialBits::resize);
    resize("TRUNCATE", PartialBits::resize);
    resize("ZERO_EXTEND", PartialBits::resizeUnsigned);
    resize("SIGN_EXTEND", PartialBits::resizeSigned);
    shift("SHL", SHL);
    shift("SRL", LSHR);
    shift("SRA", ASHR);
    funnel("ROTL", 2, true);
    funnel("ROTR", 2, false);
    funnel("FSHL", 3, true);
    funnel("FSHR", 3, false);
    divide("UDIV", UDIV, false);
    divide("UREM", UREM, false);
    divide("SDIV", SDIV, true);
    divide("SREM", SREM, true);
    binary("MULHU", (a, b) -> a.with(MUL_HIGH, b));
    binary(
        "MULHS", (a, b) -> a.with(MUL_HIGH, b).with(SUB, sign(a).and(b)).with(SUB, sign(b).and(a)));
    for (String kind : List.of("S", "U")) {
      Gate less = kind.equals("S") ? LESS : BELOW;
      Gate halve = kind.equals("S") ? ASHR : LSHR;
      binary(kind + "MIN", (a, b) -> a.test(less, b).choose(a, b));
      binary(kind + "MAX", (a, b) -> a.test(less, b).choose(b, a));
      binary("ABD" + kind, (a, b) -> a.test(less, b).choose(b.with(SUB, a), a.with(SUB, b)));
      binary("AVGFLOOR" + kind, (a, b) -> a.and(b).with(ADD, a.xor(b).with(halve, 1)));
      binary("AVGCEIL" + kind, (a, b) -> a.or(b).with(SUB, a.xor(b).with(halve, 1)));
    }
    binary("UADDSAT", (a, b) -> a.not().test(BELOW, b).choose(a.constant(-1), a.with(ADD, b)));
    binary("USUBSAT", (a, b) -> a.test(BELOW, b).choose(a.constant(0), a.with(SUB, b)));
    binary("SADDSAT", (a, b) -> saturated(a, a.with(ADD, b), a.xor(b).not()));
    binary("SSUBSAT", (a, b) -> saturated(a, a.with(SUB, b), a.xor(b)));
    unary("ABS", a -> a.xor(sign(a)).with(SUB, sign(a)));
    unary("BSWAP", a -> reversed(a, 8));
    unary("BITREVERSE", a -> reversed(a, 1));
    unary("CTPOP", IntegerNodes::population);
    count("CTLZ", IntegerNodes::leadingZeros);
    count("CTTZ", a -> population(a.not().and(a.with(SUB, 1))));
  }

  private IntegerNodes() {}

  private static void define(String name, LaneOperation meaning) {
    ALL.put(Opcode.generic(name), meaning);
  }

  private static void bitwise(String name, BinaryOperator<PartialBits> body) {
    define(name, new LaneOperation(2, 2, (x, width) -> body.apply(x.get(0), x.get(1))));
  }

  private static void resize(String name, BiFunction<PartialBits, Integer, PartialBits> body) {
    define(name, new LaneOperation(1, 0, (x, width) -> body.apply(x.get(0), width)));
  }

  private static void unary(String name, UnaryOperator<Wire> body) {
    define(name, LaneOperation.strict(1, 1, (a, b, c, width) -> PartialBits.of(body.apply(a))));
  }

  private static void binary(String name, BinaryOperator<Wire> body) {
    define(name, LaneOperation.strict(2, 2, (a, b, c, width) -> PartialBits.of(body.apply(a, b))));
  }

  private static void count(String name, UnaryOperator<Wire> body) {
    unary(name, body);
    define(
        name + "_ZERO_UNDEF",
        LaneOperation.strict(
            1, 1, (a, b, c, width) -> PartialBits.of(body.apply(a)).onlyIf(a.equalTo(0).not())));
  }

  private static void divide(String name, Gate gate, boolean signed) {
    LaneOperation.Strict body =
        (a, b, c, width) -> {
          Wire overflows = a.test(EQUAL, a.signBit()).and(b.equalTo(signed ? -1 : 0));
          return PartialBits.of(a.with(gate, b)).onlyIf(b.equalTo(0).or(overflows).not());
        };
    define(name, LaneOperation.strict(2, 2, body));
  }

  private static void shift(String name, Gate gate) {
    LaneOperation.Body body =
        (x, width) -> {
          Wire amount = x.get(1).bits().resize(Long.SIZE);
          return x.get(0)
              .shifted(gate, amount.resize(width))
              .onlyIf(amount.test(BELOW, amount.constant(width)))
              .needing(x.get(1));
        };
    define(name, new LaneOperation(2, 1, body));
  }

  /** A rotation is a funnel shift of a value with itself. The amount counts modulo the width. */
  private static void funnel(String name, int arity, boolean left) {
    LaneOperation.Strict body =
        (high, b, count, width) -> {
          Wire low = arity == 2 ? high : b;
          Wire amount = count.resize(Long.SIZE).with(UREM, width).resize(width);
          Wire rest = amount.constant(width).with(SUB, amount);
          return PartialBits.of(
              high.with(SHL, left ? amount : rest).or(low.with(LSHR, left ? rest : amount)));
        };
    define(name, LaneOperation.strict(arity, arity - 1, body));
  }

  private static Wire sign(Wire a) {
    return a.with(ASHR, a.width() - 1);
  }

  /** A signed result overflows if its sign is not that of the first operand, where it could. */
  private static Wire saturated(Wire a, Wire wrapped, Wire signIfAble) {
    Wire limit = sign(a).xor(a.signBit().not());
    return a.xor(wrapped).and(signIfAble).isNegative().choose(limit, wrapped);
  }

  /** The mask of every other group of bits, starting with the lowest. */
  private static long alternate(int group) {
    return Long.divideUnsigned(-1, (1L << group) + 1);
  }

  static Wire reversed(Wire a, int unit) {
    Wire value = a.resize(Long.SIZE);
    for (int group = unit; group < Long.SIZE; group *= 2) {
      Wire low = value.with(AND, alternate(group));
      value = low.with(SHL, group).or(value.xor(low).with(LSHR, group));
    }
    return value.with(LSHR, Long.SIZE - a.width()).resize(a.width());
  }

  private static Wire population(Wire a) {
    Wire sums = a;
    for (int group = 1; group < a.width(); group *= 2) {
      Wire low = sums.with(AND, alternate(group));
      sums = low.with(ADD, sums.xor(low).with(LSHR, group));
    }
    return sums;
  }

  private static Wire leadingZeros(Wire a) {
    Wire filled = a;
    for (int by = 1; by < a.width(); by *= 2) {
      filled = filled.or(filled.with(LSHR, by));
    }
    return population(filled.not());
  }
}
