package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.logic.circuit.Circuit;
import dev.tdlens.compiler.logic.circuit.Gate;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Answers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the two sides of a pattern share while they are turned into one circuit. That includes the
 * conventions of the target that no record states, such as whether true is 1 or -1. A scene takes
 * one value for each, and lists the scenes that would take the others.
 */
public final class Scene {
  /** The name of the unknown function from addresses to bytes. */
  private static final String MEMORY = "memory";

  private static final String TRUTH = "true for ";

  public final Circuit circuit = new Circuit();
  public final Answers answers;
  final Map<Opcode, MeansComments.Means> declared;
  private final boolean bigEndian;
  private final Map<String, Integer> conventions;
  private final List<Map<String, Integer>> alternatives = new ArrayList<>();
  private final Set<String> unknowns = new HashSet<>();
  private boolean metByteOrder;
  boolean borrowsAddress;

  public Scene(Answers answers, Map<String, Integer> conventions, boolean bigEndian) {
    this.answers = answers;
    this.declared = answers.ask(MeansComments.OF_NODES);
    this.conventions = new TreeMap<>(conventions);
    this.bigEndian = bigEndian;
  }

  /** The value of a convention. If it has none yet, it gets the first of those possible. */
  public int convention(String name, int... possible) {
    if (!conventions.containsKey(name)) {
      for (int i = 1; i < possible.length; i++) {
        Map<String, Integer> other = new TreeMap<>(conventions);
        other.put(name, possible[i]);
        alternatives.add(other);
      }
    }
    return conventions.computeIfAbsent(name, key -> possible[0]);
  }

  public Map<String, Integer> conventions() {
    return conventions;
  }

  /** Whether the value of true is the only kind of convention that it has met. */
  public boolean metOnlyTruth() {
    return conventions.keySet().stream().allMatch(name -> name.startsWith(TRUTH));
  }

  public List<Map<String, Integer>> alternatives() {
    return alternatives;
  }

  /** Whether two addresses were taken to be the same, and so were not compared. */
  public boolean borrowsAddress() {
    return borrowsAddress;
  }

  /** Whether anything that was read depends on the order of bytes. */
  public boolean metByteOrder() {
    return metByteOrder;
  }

  /** Turns a lane into its bytes by rising address, the first lowest, and back. */
  PartialBits inMemoryOrder(PartialBits lane) {
    if (lane.width() % Byte.SIZE != 0 || lane.width() == Byte.SIZE) {
      return lane;
    }
    metByteOrder = true;
    return bigEndian
        ? new PartialBits(
            IntegerNodes.reversed(lane.bits(), Byte.SIZE),
            IntegerNodes.reversed(lane.known(), Byte.SIZE))
        : lane;
  }

  /** Whether two values depend on the same values of unknown functions, memory apart. */
  public boolean restOnSameUnknowns(Datum a, Datum b) {
    return unknowns.isEmpty() || unknownsIn(a).equals(unknownsIn(b));
  }

  private List<Wire> unknownsIn(Datum value) {
    List<Wire> wires =
        value.lanes().stream().flatMap(lane -> Stream.of(lane.bits(), lane.known())).toList();
    return circuit.unknownsIn(wires, MEMORY);
  }

  /** The value of true in a type, for the result of comparing integers or floating point. */
  Wire truth(ValueType type, boolean ofFloats) {
    int width = Datum.laneWidth(type);
    String kind = type.isVector() ? "vectors" : ofFloats ? "floating point" : "integers";
    int usual = type.isVector() ? -1 : 1;
    return circuit.constant(width, width == 1 ? 1 : convention(TRUTH + kind, usual, -usual));
  }

  /**
   * The value of an unknown function.
   *
   * @param mayBeNew false for a function that helps only if the scene has met it already
   */
  public Datum unknown(String name, ValueType type, List<Datum> operands, boolean mayBeNew) {
    if (mayBeNew) {
      unknowns.add(name);
    } else if (!unknowns.contains(name)) {
      throw NoMeaning.of(name);
    }
    List<PartialBits> lanes = operands.stream().flatMap(each -> each.lanes().stream()).toList();
    List<Wire> bits = lanes.stream().map(PartialBits::bits).toList();
    Wire known = lanes.stream().map(PartialBits::isKnown).reduce(circuit.truth(true), Wire::and);
    return Datum.build(
        type,
        lane ->
            PartialBits.of(circuit.unknown(name + " " + lane, Datum.laneWidth(type), bits))
                .onlyIf(known));
  }

  /** The integer of whole bytes that lies some way after an address. */
  PartialBits load(PartialBits address, int offset, int bytes) {

    Wire value = circuit.constant(8 * bytes, 0);
    for (int i = 0; i < bytes; i++) {
      Wire at = address.bits().with(Gate.ADD, offset + i).resize(Long.SIZE);
      Wire content = circuit.unknown(MEMORY, 8, List.of(at)).resize(8 * bytes);
      value = value.or(content.with(Gate.SHL, 8L * i));
    }
    return inMemoryOrder(PartialBits.of(value)).needing(address);
  }
}
