package dev.tdlens.compiler.isel.meaning.node;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.logic.BitFunction;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.circuit.Circuit;
import dev.tdlens.compiler.logic.circuit.PartialBits;
import dev.tdlens.compiler.logic.circuit.Wire;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.query.Answers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a source tree into a circuit. The names of a pattern under test become inputs. Those of a
 * pattern that explains an instruction are given the instruction's operands.
 */
public final class SourceReader {
  /** The value of a node, for showing. */
  public record NodeValue(PatternNode node, Datum value) {}

  private static final String UNNAMED = "the ";

  private final Scene scene;
  private final Condition where;
  private final Map<String, Datum> names;
  private final boolean makesInputs;
  private final List<NodeValue> values = new ArrayList<>();
  private Wire matches;
  private @Nullable NoMeaning doubt;
  private @Nullable Datum lastAddress;
  private @Nullable Datum borrowed;

  private SourceReader(
      Scene scene, Condition where, Map<String, Datum> names, boolean makesInputs) {
    this.scene = scene;
    this.where = where;
    this.names = new LinkedHashMap<>(names);
    this.makesInputs = makesInputs;
    matches = scene.circuit.truth(true);
  }

  /** A reader that makes an input for each name but the given ones. */
  public static SourceReader withInputs(Scene scene, Condition where, Map<String, Datum> given) {
    return new SourceReader(scene, where, given, true);
  }

  /** A reader for a tree whose names are all given. */
  public static SourceReader withOperands(Scene scene, Condition where, Map<String, Datum> given) {
    return new SourceReader(scene, where, given, false);
  }

  /** What each name stands for. */
  public Map<String, Datum> names() {
    return names;
  }

  /** How one of the {@link #names} is written. A leaf without a name goes by what it matches. */
  public static String label(String name) {
    return name.startsWith(UNNAMED) ? name : "$" + name;
  }

  /** The operators that were read, operands first. */
  public List<NodeValue> values() {
    return values;
  }

  /** Whether the predicates of the immediates accept them. */
  public Wire matches() {
    return matches;
  }

  /** Why {@link #matches} may be wrong about some inputs, if it may. */
  public @Nullable NoMeaning doubt() {
    return doubt;
  }

  /** Whether no floating-point value that was read is a zero or a NaN; null if none was read. */
  public @Nullable Wire isOrdinary() {
    return Stream.concat(names.values().stream(), values.stream().map(NodeValue::value))
        .filter(value -> value.kind() == Datum.Kind.VALUE && FloatNodes.hasFormat(value.type()))
        .flatMap(value -> value.lanes().stream())
        .map(lane -> FloatNodes.isNumber(lane.bits()).and(FloatNodes.isZero(lane.bits()).not()))
        .reduce(Wire::and)
        .orElse(null);
  }

  public static ValueType typeOf(PatternNode node) {
    ValueType type = node.typeCount() == 0 ? null : node.typeSet(0).single();
    if (type == null) {
      throw new NoMeaning(node + " has no type");
    }
    return type;
  }

  /** The type that {@code sext_inreg} extends from, if a node is one. */
  public static @Nullable ValueType extendedFrom(PatternNode node, Answers answers) {
    return node.symbol() instanceof SdNode operator
            && operator.opcode() == Isd.SIGN_EXTEND_INREG
            && node.childCount() == 2
        ? GenericNodes.typeNamedBy(node.child(1), answers)
        : null;
  }

  public Datum read(PatternNode node) {
    if (node.childCount() == 0) {
      return leaf(node);
    }
    Datum[] operands = new Datum[node.childCount()];
    int address = PlainAccess.addressOf(node);
    IntFunction<Datum> operand =
        i -> {
          if (operands[i] == null) {
            operands[i] = i == address ? address(node.child(i)) : read(node.child(i));
          }
          return operands[i];
        };
    Datum value = null;
    if (node.symbol() instanceof SdNode operator) {
      MeansComments.Means means = scene.declared.get(operator.opcode());
      value =
          means != null
              ? declared(means, node, operand)
              : new GenericNodes(scene, node, operand).value(Exactness.opcodeOf(operator));
      if (value == null && Exactness.isKnown(operator, scene.declared)) {
        throw new NoMeaning(operator.name() + " has no meaning for these types or this access");
      }
    }
    if (value == null) {
      value = unknown(node, IntStream.range(0, operands.length).mapToObj(operand).toList());
    }
    value = Guards.loosen(node, value, operand);
    values.add(new NodeValue(node, value));
    if (node.name() != null) {
      names.putIfAbsent(node.name(), value);
    }
    return value;
  }

  /**
   * Lets a tree access the same address as another, if each is an access to just one and C++
   * decides either. That is so for two trees that select one instruction with the same operands.
   */
  public void borrowAddress(PatternNode own, SourceReader reader, PatternNode other) {
    PatternNode mine = PlainAccess.soleAddress(own);
    PatternNode theirs = PlainAccess.soleAddress(other);
    if (mine != null
        && theirs != null
        && !mine.symbol().equals(theirs.symbol())
        && (mine.symbol() instanceof ComplexPattern || theirs.symbol() instanceof ComplexPattern)) {
      borrowed = reader.lastAddress;
      scene.borrowsAddress = true;
    }
  }

  /** Whichever C++ splits an address into an instruction's operands, those decide the address. */
  private Datum address(PatternNode node) {
    if (borrowed != null) {
      return borrowed;
    } else if (node.symbol() instanceof ComplexPattern && node.childCount() == 0) {
      ValueType type = typeOf(node);
      lastAddress =
          scene.unknown("address " + type, type, List.of(variable(node, type, null)), makesInputs);
    } else {
      lastAddress = read(node);
    }
    return lastAddress;
  }

  private Datum declared(MeansComments.Means means, PatternNode node, IntFunction<Datum> operand) {
    Map<String, Datum> given = new HashMap<>();
    for (String name : means.leaves().keySet()) {
      if (given.size() < node.childCount()) {
        given.put(name, operand.apply(given.size()));
      }
    }
    Datum value = withOperands(scene, where, given).read(means.tree());
    if (node.typeCount() > 0 && value.type() != typeOf(node)) {
      throw new NoMeaning(
          "the comment on " + Symbols.text(node.symbol()) + " is about another type");
    }
    return value;
  }

  private Datum unknown(PatternNode node, List<Datum> operands) {
    String name =
        node.symbol() instanceof SdNode operator
            ? Exactness.opcodeOf(operator).name()
            : Symbols.text(node.symbol());
    ValueType type =
        node.typeCount() == 0 && !operands.isEmpty() ? operands.get(0).type() : typeOf(node);
    List<String> guards =
        node.predicates().stream().map(call -> call.predicate().def().name()).toList();
    return scene.unknown(name + guards + type, type, operands, makesInputs);
  }

  private Datum leaf(PatternNode node) {
    ValueType type = typeOf(node);
    int width = Datum.laneWidth(type);
    if (node.symbol() instanceof Symbol.Literal literal
        && !type.isVector()
        && !type.isFloatingPoint()) {
      return named(node, Datum.of(type, scene.circuit.constant(width, literal.value())));
    } else if (node.is(Atom.Kind.ALL_ONES) || node.is(Atom.Kind.ALL_ZEROS)) {
      Wire each = scene.circuit.constant(width, node.is(Atom.Kind.ALL_ONES) ? -1 : 0);
      return named(node, Datum.build(type, lane -> PartialBits.of(each)));
    } else if (Exactness.isImmediate(node)) {
      return immediate(node, type);
    } else if (node.symbol() instanceof SdNode operator && operator.opcode() == Isd.UNDEF) {
      return named(node, Datum.unknown(scene.circuit, type));
    } else if (node.is(Atom.Kind.REGISTER)) {
      throw new NoMeaning("the source reads a fixed register");
    } else if (Roots.isOpen(node)
        || (node.symbol() instanceof SdNode label
            && label.opcode().bareName().equals("BasicBlock"))) {
      return variable(node, type, null);
    }
    boolean varies = node.name() != null || node.symbol() instanceof ComplexPattern;
    return unknown(node, varies ? List.of(variable(node, type, null)) : List.of());
  }

  private Datum named(PatternNode node, Datum value) {
    if (node.name() != null && makesInputs) {
      names.putIfAbsent(node.name(), value);
    } else if (node.name() != null && names.containsKey(node.name())) {
      throw new NoMeaning("a named constant is an operand");
    }
    return value;
  }

  private Datum immediate(PatternNode node, ValueType type) {
    ImmediateCode.Accepted accepted = ImmediateCode.accepted(node, where, scene.answers);
    BitFunction test = accepted.surely();
    if (makesInputs && !test.equals(accepted.possibly())) {
      doubt = new NoMeaning("the C++ that accepts an immediate cannot be read in full");
      test = accepted.possibly();
    }
    if (test.bits().get(0).isFalse()) {
      throw new NoMeaning("no immediate is known to match");
    }
    OptionalLong only = test.onlyAccepted();
    if (only.isPresent() && node.name() == null) {
      return Datum.of(type, scene.circuit.constant(Datum.laneWidth(type), only.getAsLong()));
    }
    Datum value = variable(node, type, test);
    PartialBits bits = value.first();
    matches = matches.and(bits.bits().through(test)).and(bits.isKnown());
    return value;
  }

  private Datum variable(PatternNode node, ValueType type, @Nullable BitFunction accepted) {
    String name = node.name();
    if (name == null) {
      name = UNNAMED + node;
      while (names.containsKey(name)) {
        name += "'";
      }
    }
    Datum given = names.get(name);
    if (given != null) {
      return given.as(type);
    } else if (!makesInputs) {
      throw new NoMeaning(label(name) + " is no operand");
    }
    Circuit.Domain domain = new Circuit.Domain(FloatNodes.hasFormat(type), accepted);
    Datum input =
        Datum.build(
            type, lane -> PartialBits.of(scene.circuit.input(Datum.laneWidth(type), domain)));
    names.put(name, input);
    return input;
  }
}
