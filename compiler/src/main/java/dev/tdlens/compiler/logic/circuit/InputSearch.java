package dev.tdlens.compiler.logic.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Tries inputs on a circuit: small ones, boundaries, the circuit's own constants, copies of other
 * inputs, and random ones. The same circuit always gets the same inputs.
 */
public final class InputSearch {
  private static final double[] SPECIAL_REALS = {
    0,
    -0.0,
    1,
    -1,
    2,
    0.5,
    -1.5,
    2.5,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };
  private static final double[] PLAIN_REALS = {1, 2, -1, 0.5, -2, 4, -0.5, 8};
  private static final int SMALL = 0;
  private static final int KINDS = 6;

  private final Circuit circuit;
  private final List<Wire> inputs = new ArrayList<>();
  private final List<Wire> constants = new ArrayList<>();
  private final Wire[] gates;
  private final SplittableRandom random = new SplittableRandom(1);
  private final Valuation now;
  private final boolean plain;

  /**
   * Only the given wires, and what they depend on, get values.
   *
   * @param plain whether floating-point inputs keep to small powers of two, which need no rounding
   */
  public InputSearch(Circuit circuit, List<Wire> watched, boolean plain) {
    this.plain = plain;
    this.circuit = circuit;
    List<Wire> computed = new ArrayList<>();
    for (Wire wire : circuit.cone(watched)) {
      (wire.gate == Gate.INPUT ? inputs : wire.isConstant() ? constants : computed).add(wire);
    }
    gates = computed.toArray(Wire[]::new);
    now = new Valuation(circuit);
  }

  /** Moves on to other inputs. The result is the same object each time. */
  public Valuation next() {
    now.salt++;
    for (int i = 0; i < inputs.size(); i++) {
      Wire input = inputs.get(i);
      int kind = now.salt % 4 == 1 ? SMALL : random.nextInt(KINDS);
      long value;
      if (plain && domain(input).isFloat()) {
        int choices = kind == SMALL ? 2 : PLAIN_REALS.length;
        value = FloatFormat.ofWidth(input.width).encode(PLAIN_REALS[random.nextInt(choices)]);
      } else if (kind == KINDS - 1 && i > 0) {
        value = now.get(inputs.get(random.nextInt(i))) + random.nextInt(-1, 3) / 2;
      } else {
        value = domain(input).isFloat() ? real(kind, input.width) : integer(kind, input.width);
      }
      set(input, value);
    }
    now.update(gates);
    return now;
  }

  private static Circuit.Domain domain(Wire input) {
    return (Circuit.Domain) Objects.requireNonNull(input.detail);
  }

  private void set(Wire input, long value) {
    var accepted = domain(input).accepted();
    long fitting =
        accepted == null ? value : accepted.acceptedNear(Gate.signed(value, input.width));
    now.values[input.index] = fitting & Gate.mask(input.width);
  }

  private long integer(int kind, int width) {
    int nudge = random.nextInt(-1, 2);
    return switch (kind) {
      case SMALL -> random.nextInt(-1, 3);
      case 1 -> random.nextInt(width + 2);
      case 2 -> {
        int place = random.nextBoolean() ? random.nextInt(width) : (8 << random.nextInt(4)) - 1;
        yield (random.nextBoolean() ? 1L : -1L) * (1L << Math.min(place, width - 1)) + nudge;
      }
      case 3 ->
          constants.isEmpty() ? 0 : constants.get(random.nextInt(constants.size())).number + nudge;
      default -> random.nextLong();
    };
  }

  private long real(int kind, int width) {
    FloatFormat format = FloatFormat.ofWidth(width);
    return switch (kind) {
      case SMALL -> format.encode(SPECIAL_REALS[random.nextInt(4)]);
      case 1, 2 -> format.encode(SPECIAL_REALS[random.nextInt(SPECIAL_REALS.length)]);
      case 3 -> format.encode(Math.scalb(random.nextDouble(-1, 1), random.nextInt(width + 2)));
      default -> random.nextLong();
    };
  }

  /** Makes the present inputs simpler for as long as a wire holds, and gives all wires a value. */
  public Valuation simplify(Wire holding) {
    for (Wire input : inputs) {
      long found = now.get(input);
      long one = domain(input).isFloat() ? FloatFormat.ofWidth(input.width).encode(1) : 1;
      long[] simplerOnes =
          domain(input).isFloat()
              ? new long[] {plain ? one : 0, one, found}
              : new long[] {0, one, Long.highestOneBit(found), found & 0xff, found};
      for (long simpler : simplerOnes) {
        set(input, simpler);
        if (simpler == found) {
          break;
        }
        now.update(gates);
        if (now.holds(holding)) {
          break;
        }
      }
    }
    now.update(circuit.all().toArray(Wire[]::new));
    return now;
  }
}
