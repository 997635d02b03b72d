package dev.tdlens.compiler.logic.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tdlens.compiler.testing.RealLlvm;
import dev.tdlens.compiler.testing.Z3;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A circuit has the same values when it is simplified, evaluated or given to a solver. */
class CircuitTest {
  private static final Circuit.Domain ANY = new Circuit.Domain(false, null);
  private static final List<Gate> ON_INTEGERS =
      List.of(
          Gate.ADD,
          Gate.SUB,
          Gate.MUL,
          Gate.MUL_HIGH,
          Gate.UDIV,
          Gate.UREM,
          Gate.SDIV,
          Gate.SREM,
          Gate.AND,
          Gate.OR,
          Gate.XOR,
          Gate.SHL,
          Gate.LSHR,
          Gate.ASHR);
  private static final List<Gate> TESTS = List.of(Gate.EQUAL, Gate.BELOW, Gate.LESS);

  /** The same seed gives the same expression, over whatever wires. */
  private static Wire expression(SplittableRandom random, Wire a, Wire b, int depth) {
    if (depth == 0) {
      return List.of(a, b, a.constant(0), a.constant(-1), a.constant(1)).get(random.nextInt(5));
    }
    Wire x = expression(random, a, b, depth - 1);
    Wire y = expression(random, a, b, random.nextInt(depth));
    Wire holds = x.test(TESTS.get(random.nextInt(TESTS.size())), y);
    return switch (random.nextInt(7)) {
      case 0 -> holds.choose(x.constant(-1), x.constant(0));
      case 1 -> holds.choose(x, y);
      case 2 -> holds.choose(x.isNegative(), holds.constant(0)).equalTo(0).resize(x.width());
      case 3 -> x.resize(4).resizeSigned(16).resize(x.width());
      default -> x.with(ON_INTEGERS.get(random.nextInt(ON_INTEGERS.size())), y);
    };
  }

  @Test
  void simplifyingKeepsEveryValue() {
    for (int seed = 0; seed < 2000; seed++) {
      Circuit circuit = new Circuit();
      Wire a = circuit.input(8, ANY);
      Wire b = circuit.input(8, ANY);
      long x = seed % 3 == 0 ? seed % 2 : seed * 37 & 255;
      long y = seed % 5 == 0 ? x : seed * 91 & 255;
      Wire open = expression(new SplittableRandom(seed), a, b, 3);
      Wire folded = expression(new SplittableRandom(seed), a.constant(x), a.constant(y), 3);
      Valuation values = Valuation.of(circuit, Map.of(a, x, b, y));
      assertThat(values.get(open)).as("seed " + seed).isEqualTo(values.get(folded));
    }
  }

  @Test
  void aKnownBitNeverDependsOnAnUnknownOne() {
    List<BinaryOperator<PartialBits>> operations =
        List.of(
            PartialBits::and,
            PartialBits::or,
            PartialBits::xor,
            (a, b) -> a.carrying(Gate.SUB, b),
            (a, b) -> a.carrying(Gate.MUL, b),
            (a, b) -> a.shifted(Gate.ASHR, 3).withField(2, b.field(1, 3)),
            (a, b) -> a.resize(5).resizeSigned(8).xor(b.resize(3).resizeUnsigned(8)));
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 5000; i++) {
      Circuit circuit = new Circuit();
      List<PartialBits> partial = new ArrayList<>();
      List<PartialBits> whole = new ArrayList<>();
      for (int operand = 0; operand < 2; operand++) {
        Wire bits = circuit.constant(8, random.nextLong());
        Wire known = circuit.constant(8, random.nextLong() | (i * 37L));
        partial.add(new PartialBits(bits, known));
        whole.add(PartialBits.of(bits.xor(known.not().with(Gate.AND, random.nextLong()))));
      }
      BinaryOperator<PartialBits> operation = operations.get(i % operations.size());
      PartialBits claimed = operation.apply(partial.get(0), partial.get(1));
      assertThat(claimed.conflicts(operation.apply(whole.get(0), whole.get(1))).is(0)).isTrue();
    }
  }

  @Test
  void aSolverReadsEachGateAsItIsEvaluated(@TempDir Path folder) {
    String z3 = Z3.require();
    SmtSolver solver =
        script -> {
          try {
            Path file = Files.writeString(folder.resolve("query.smt2"), script);
            return RealLlvm.run(List.of(z3, file.toString())).out();
          } catch (IOException failed) {
            throw new UncheckedIOException(failed);
          }
        };
    long[][] pairs = {
      {0x40490fdbL, 0xc0200000L}, {0x80000000L, 0}, {0x42fe0000L, 0x3f000000L}, {0x40200000L, 7}
    };
    for (long[] pair : pairs) {
      Circuit circuit = new Circuit();
      Wire a = circuit.input(32, ANY);
      Wire b = circuit.input(32, ANY);
      List<Wire> outputs = new ArrayList<>();
      ON_INTEGERS.forEach(gate -> outputs.add(a.with(gate, b)));
      TESTS.forEach(gate -> outputs.add(a.test(gate, b)));
      List.of(Gate.FLESS, Gate.FEQUAL).forEach(gate -> outputs.add(a.test(gate, b)));
      List.of(Gate.FADD, Gate.FMUL).forEach(gate -> outputs.add(a.with(gate, b)));
      List.of(
              Gate.FSQRT,
              Gate.FLOOR,
              Gate.CEILING,
              Gate.NEAREST,
              Gate.FROM_SIGNED,
              Gate.FROM_UNSIGNED)
          .forEach(gate -> outputs.add(a.to(gate, 32)));
      List.of(Gate.FRESIZE, Gate.RESIZE, Gate.SIGN_EXTEND, Gate.TO_SIGNED, Gate.TO_UNSIGNED)
          .forEach(gate -> outputs.add(a.to(gate, 64)));
      outputs.add(a.with(Gate.FDIV, b.or(b.constant(1 << 30))));
      outputs.add(a.fusedMultiplyAdd(b, a));
      Valuation values = Valuation.of(circuit, Map.of(a, pair[0], b, pair[1]));
      Wire given = a.equalTo(pair[0]).and(b.equalTo(pair[1]));
      Wire same =
          outputs.stream().map(it -> it.equalTo(values.get(it))).reduce(Wire::and).orElseThrow();
      assertThat(SmtQuery.ask(solver, given.and(same)).example()).isNotNull();
      assertThat(SmtQuery.ask(solver, given.and(same.not())).impossible()).isTrue();
    }
  }
}
