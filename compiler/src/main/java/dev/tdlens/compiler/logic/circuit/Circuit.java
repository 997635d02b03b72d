package dev.tdlens.compiler.logic.circuit;

import dev.tdlens.compiler.logic.BitFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the wires of one problem. It folds what is constant, and makes nothing twice. */
public final class Circuit {
  /**
   * Which values are worth trying for an input. It does not restrict the input.
   *
   * @param accepted a test that the values should pass
   */
  public record Domain(boolean isFloat, @Nullable BitFunction accepted) {}

  private static final Wire[] NONE = {};

  private final List<Wire> wires = new ArrayList<>();
  private final Map<Wire, Wire> made = new HashMap<>();

  int size() {
    return wires.size();
  }

  public Wire constant(int width, long value) {
    return add(new Wire(this, Gate.CONSTANT, width, NONE, value & Gate.mask(width), null));
  }

  public Wire truth(boolean value) {
    return constant(1, value ? 1 : 0);
  }

  /** A new input. */
  public Wire input(int width, Domain domain) {
    return add(new Wire(this, Gate.INPUT, width, NONE, size(), domain));
  }

  /** The value of a function of which only the name is known. */
  public Wire unknown(String name, int width, List<Wire> operands) {
    return add(new Wire(this, Gate.UNKNOWN, width, operands.toArray(NONE), 0, name));
  }

  Wire function(BitFunction function, Wire argument) {
    int width = function.bits().size();
    return folded(new Wire(this, Gate.FUNCTION, width, new Wire[] {argument}, 0, function));
  }

  Wire gate(Gate gate, int width, Wire... operands) {
    if (gate.commutes() && comesSecond(operands[0], operands[1])) {
      return gate(gate, width, operands[1], operands[0]);
    }
    Wire simpler = simplified(gate, width, operands);
    return simpler != null ? simpler : folded(new Wire(this, gate, width, operands, 0, null));
  }

  private static boolean comesSecond(Wire a, Wire b) {
    return a.isConstant() == b.isConstant() ? a.index > b.index : a.isConstant();
  }

  private @Nullable Wire simplified(Gate gate, int width, Wire[] operands) {
    Wire a = operands[0];
    Wire b = operands[Math.min(1, operands.length - 1)];
    boolean same = a.index == b.index;
    if (isChoiceOfConstants(a)
        && operands.length < 3
        && (same ? operands.length == 1 : b.isConstant())) {
      Wire[] yes = operands.clone();
      Wire[] no = operands.clone();
      yes[0] = a.operands[1];
      no[0] = a.operands[2];
      return a.operands[0].choose(gate(gate, width, yes), gate(gate, width, no));
    }
    return switch (gate) {
      case AND -> b.is(0) ? b : b.is(-1) || same ? a : null;
      case OR -> b.is(-1) ? b : b.is(0) || same ? a : null;
      case XOR -> {
        boolean undoes = a.gate == Gate.XOR && a.operands[1].index == b.index;
        yield same ? a.constant(0) : b.is(0) ? a : undoes ? a.operands[0] : null;
      }
      case ADD, SUB, SHL, LSHR, ASHR -> b.is(0) ? a : null;
      case EQUAL -> same ? truth(true) : a.width == 1 && b.isConstant() ? a.xor(b.not()) : null;
      case CHOOSE -> {
        Wire c = operands[2];
        if (a.isConstant() || b.index == c.index) {
          yield a.is(0) ? c : b;
        }
        yield width > 1 ? null : c.is(0) ? a.and(b) : b.is(0) ? a.not().and(c) : null;
      }
      case RESIZE, SIGN_EXTEND -> {
        boolean extended = a.gate == Gate.RESIZE || a.gate == Gate.SIGN_EXTEND;
        boolean undoes = extended && width <= Math.min(a.width, a.operands[0].width);
        yield width == a.width ? a : undoes ? a.operands[0].resize(width) : null;
      }
      default -> null;
    };
  }

  /** Truth values and masks of known bits are mostly such, and gates on them fold away. */
  private static boolean isChoiceOfConstants(Wire wire) {
    return wire.gate == Gate.CHOOSE
        && wire.operands[1].isConstant()
        && wire.operands[2].isConstant();
  }

  private Wire folded(Wire wire) {
    long[] values = new long[3];
    for (int i = 0; i < wire.operands.length; i++) {
      if (!wire.operands[i].isConstant()) {
        return add(wire);
      }
      values[i] = wire.operands[i].number;
    }
    return constant(wire.width, wire.compute(values[0], values[1], values[2]));
  }

  private Wire add(Wire wire) {
    Wire known = made.putIfAbsent(wire, wire);
    if (known == null) {
      wires.add(wire);
    }
    return known == null ? wire : known;
  }

  /** Some wires and all that they depend on, operands first. */
  List<Wire> cone(Collection<Wire> outputs) {
    boolean[] needed = new boolean[size()];
    outputs.forEach(wire -> needed[wire.index] = true);
    for (int i = size() - 1; i >= 0; i--) {
      for (Wire operand : needed[i] ? wires.get(i).operands : NONE) {
        needed[operand.index] = true;
      }
    }
    List<Wire> cone = new ArrayList<>();
    for (int i = 0; i < needed.length; i++) {
      if (needed[i]) {
        cone.add(wires.get(i));
      }
    }
    return cone;
  }

  List<Wire> all() {
    return wires;
  }

  /** The values of unknown functions that some wires depend on, less those of one function. */
  public List<Wire> unknownsIn(Collection<Wire> outputs, String except) {
    return cone(outputs).stream()
        .filter(wire -> wire.gate == Gate.UNKNOWN && !except.equals(wire.detail))
        .toList();
  }
}
