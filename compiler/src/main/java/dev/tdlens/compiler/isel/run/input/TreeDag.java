package dev.tdlens.compiler.isel.run.input;

import static dev.tdlens.compiler.machine.NodeProperty.HAS_CHAIN;
import static dev.tdlens.compiler.machine.NodeProperty.IN_GLUE;
import static dev.tdlens.compiler.machine.NodeProperty.MAY_LOAD;
import static dev.tdlens.compiler.machine.NodeProperty.MAY_STORE;
import static dev.tdlens.compiler.machine.NodeProperty.MEM_OPERAND;
import static dev.tdlens.compiler.machine.NodeProperty.OUT_GLUE;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Builds the DAG that a typed source tree describes. Names become arguments, a repeated name is one
 * shared value, and chains and glue are added where the nodes' properties ask for them.
 */
public final class TreeDag {
  private final CppChecks backend;
  private final SampleConstants immediates;
  private final int mode;
  private final Dag dag;
  private final Map<String, Edge> named = new HashMap<>();

  /** The chains of the loads since the last side effect, which the next one must wait for. */
  private final List<Edge> loads = new ArrayList<>();

  /** The chains of the side effects so far. */
  private final List<Edge> effects = new ArrayList<>();

  /** The value that each node of the tree has become. */
  private final IdentityHashMap<PatternNode, Edge> values = new IdentityHashMap<>();

  private int unnamed;

  private TreeDag(CppChecks backend, SampleConstants immediates) {
    this.backend = backend;
    this.immediates = immediates;
    mode = backend.mode();
    dag = new Dag(backend.target());
  }

  /** Makes a new DAG, whose results are the root's values and the last chain. */
  public static TreeDag build(PatternNode tree, CppChecks backend, SampleConstants immediates) {
    TreeDag builder = new TreeDag(backend, immediates);
    Edge root =
        tree.symbol() instanceof ComplexPattern complex && !complex.roots().isEmpty()
            ? builder.instanceOf(complex.roots().get(0), tree).result(0)
            : builder.value(tree, backend.pointerType());
    builder.values.put(tree, root);
    builder.keepResults(root.node(), tree);
    return builder;
  }

  public Dag dag() {
    return dag;
  }

  /** The value of a node of the tree, unless it is an operand that a complex pattern yields. */
  Edge valueOf(PatternNode node) {
    return Objects.requireNonNull(values.get(node));
  }

  private void keepResults(Node root, PatternNode tree) {
    boolean unused =
        tree.predicates().stream()
            .anyMatch(call -> call.predicate().checks().contains(NodePredicate.Check.NO_USE));
    for (int i = unused && root.types().size() > 1 ? 1 : 0; i < root.types().size(); i++) {
      dag.addRoot(root.result(i));
    }
    if (!effects.isEmpty() && root.chainResult() == null) {
      dag.addRoot(effects.get(effects.size() - 1));
    }
  }

  /** The simplest node that a complex pattern at the root could be asked about. */
  private Node instanceOf(SdNode operator, PatternNode tree) {
    ValueType type = typeOf(tree, 0, backend.pointerType());
    if (operator.operandCount() == 0) {
      return nullary(operator, tree, type).node();
    }
    List<Edge> operands = new ArrayList<>();
    for (int i = 0; i < Math.max(1, operator.operandCount()); i++) {
      operands.add(argument("x" + i, operator.operandCount() < 0 ? type.scalar() : type));
    }
    return dag.add(operator.opcode(), List.of(type), operands, Detail.NONE);
  }

  /** Where inference leaves a choice, the type of the node's user comes first. */
  private ValueType typeOf(PatternNode node, int result, ValueType context) {
    List<ValueType> options = result < node.typeCount() ? node.typeSet(result).in(mode) : List.of();
    if (options.isEmpty() || options.contains(context)) {
      return context;
    }
    ValueType pointer = backend.pointerType();
    return options.contains(pointer) || options.stream().anyMatch(ValueType::isPointer)
        ? pointer
        : options.stream()
            .filter(backend.target().types().legal().in(mode)::contains)
            .findFirst()
            .orElse(options.get(0));
  }

  private Edge value(PatternNode node, ValueType context) {
    String name =
        node.symbol() instanceof ComplexPattern && !node.isLeaf() ? node.toString() : node.name();
    Edge value = named.get(name);
    if (value == null) {
      ValueType type = typeOf(node, 0, context);
      value =
          node.symbol() instanceof SdNode operator
              ? operation(node, operator, type)
              : leaf(node, type);
      if (name != null) {
        named.put(name, value);
      }
    } else {
      share(node, value);
    }
    values.put(node, value);
    return value;
  }

  /** A name that comes again may bring a tree of its own, which must then be known too. */
  private void share(PatternNode node, Edge value) {
    if (node.symbol() instanceof SdNode) {
      node.children().forEach(child -> value(child, value.type()));
    }
  }

  private Edge leaf(PatternNode node, ValueType type) {
    if (node.symbol() instanceof Symbol.Literal literal) {
      return constant(literal.value(), type);
    } else if (node.symbol() instanceof Intrinsic intrinsic) {
      return dag.leaf(
          Isd.TARGET_CONSTANT, type, new Detail.Constant(backend.target().idOf(intrinsic)));
    } else if (node.is(Atom.Kind.ALL_ONES) || node.is(Atom.Kind.ALL_ZEROS)) {
      return constant(node.is(Atom.Kind.ALL_ONES) ? -1 : 0, type);
    } else if (node.symbol() instanceof Atom atom && node.is(Atom.Kind.CONDITION_CODE)) {
      return dag.leaf(Isd.CONDCODE, backend.type("Other"), new Detail.Condition(atom.name()));
    } else if (node.symbol() instanceof Atom atom
        && node.is(Atom.Kind.VALUE_TYPE)
        && node.name() == null) {
      Detail operand = new Detail.TypeOperand(atom.types().in(mode).get(0));
      return dag.leaf(Isd.VALUETYPE, backend.type("Other"), operand);
    }
    String name = Objects.requireNonNullElseGet(node.name(), () -> "in" + unnamed++);
    if (node.symbol() instanceof ComplexPattern complex && !type.is("Other")) {
      return dag.leaf(Isd.COPY_FROM_REG, type, new Detail.Argument(name, complex.function()));
    }
    return type.is("Other")
        ? dag.leaf(Isd.BASIC_BLOCK, type, new Detail.Symbol(name))
        : input(name, type, node);
  }

  /** An argument, or a sum of two where the leaf's predicate asks for a computed value. */
  private Edge input(String name, ValueType type, PatternNode leaf) {
    boolean refused =
        !leaf.predicates().isEmpty()
            && !immediates.accepts(
                leaf.predicates(), Isd.COPY_FROM_REG, type, new Detail.Argument(name));
    return refused && type.isInteger()
        ? dag.add(Isd.ADD, type, argument(name + 1, type), argument(name + 2, type))
        : argument(name, type);
  }

  private Edge argument(String name, ValueType type) {
    return dag.leaf(Isd.COPY_FROM_REG, type, new Detail.Argument(name));
  }

  private Edge constant(long value, ValueType type) {
    if (type.isVector()) {
      Edge lane = constant(value, type.scalar());
      return type.isScalableVector()
          ? dag.add(Isd.SPLAT_VECTOR, type, lane)
          : dag.add(
              Isd.BUILD_VECTOR, type, Collections.nCopies(type.lanes(), lane).toArray(Edge[]::new));
    }
    return type.isFloatingPoint()
        ? dag.leaf(Isd.CONSTANT_FP, type, new Detail.FpConstant(Double.longBitsToDouble(value)))
        : dag.constant(value, type);
  }

  private Edge nullary(SdNode operator, PatternNode node, ValueType type) {
    Opcode opcode = operator.opcode();
    Detail detail;
    if (opcode.withoutTarget() == Isd.CONSTANT || opcode.withoutTarget() == Isd.CONSTANT_FP) {
      detail = immediates.choose(opcode, type, node);
    } else if (opcode == Isd.CONDCODE) {
      detail = new Detail.Condition("SETLT");
    } else if (opcode == Isd.VALUETYPE) {
      detail = new Detail.TypeOperand(backend.type("i8"));
    } else {
      detail = node.name() == null ? Detail.NONE : new Detail.Symbol(node.name());
    }
    return dag.leaf(opcode, type, detail);
  }

  private Edge operation(PatternNode node, SdNode operator, ValueType type) {
    if (node.childCount() == 0 && node.typeCount() == 1 && operator.properties().isEmpty()) {
      return nullary(operator, node, type);
    }
    List<Edge> operands = operandsOf(node, type);
    List<ValueType> types = new ArrayList<>();
    for (int i = 0; i < node.typeCount(); i++) {
      types.add(typeOf(node, i, type));
    }
    boolean stores = !operands.isEmpty() && (types.isEmpty() || operator.opcode() == Isd.STORE);
    Accesses accesses =
        node.has(MEM_OPERAND) || operator.has(MAY_LOAD) || operator.has(MAY_STORE)
            ? new Accesses(node, operator.opcode(), stores ? operands.get(0).type() : type, backend)
            : null;
    addImplied(node, operator, operands, types);
    Node built =
        dag.add(
            operator.opcode(),
            types,
            operands,
            accesses == null ? Detail.NONE : accesses.plainest());
    if (accesses != null) {
      accesses.refine(built);
    }
    Edge chain = built.chainResult();
    if (chain != null && node.has(HAS_CHAIN)) {
      (built.is(Isd.LOAD) ? loads : effects).add(chain);
    }
    return built.result(0);
  }

  /** An {@code ImmArg} parameter of an intrinsic always arrives as a target constant. */
  private List<Edge> operandsOf(PatternNode node, ValueType type) {
    Intrinsic intrinsic = node.intrinsic();
    List<Edge> operands = new ArrayList<>();
    for (int i = 0; i < node.childCount(); i++) {
      Edge operand =
          value(node.child(i), intrinsic != null && i == 0 ? backend.pointerType() : type);
      boolean immediate = intrinsic != null && intrinsic.immediates().contains(i - 1);
      operands.add(
          immediate && operand.node().is(Isd.CONSTANT)
              ? dag.leaf(Isd.TARGET_CONSTANT, operand.type(), operand.node().detail())
              : operand);
    }
    return operands;
  }

  /** Adds what patterns leave out: the chain, the glue, and an unindexed access's offset. */
  private void addImplied(
      PatternNode node, SdNode operator, List<Edge> operands, List<ValueType> types) {
    boolean isLoad = operator.opcode() == Isd.LOAD;
    if (isLoad ? operands.size() == 1 : operator.opcode() == Isd.STORE && operands.size() == 2) {
      operands.add(dag.add(Isd.UNDEF, operands.get(operands.size() - 1).type()));
    }
    if (node.has(HAS_CHAIN)) {
      operands.add(0, isLoad || loads.isEmpty() ? lastEffect() : joinLoads());
    }
    if (node.has(HAS_CHAIN) || (types.isEmpty() && !node.has(OUT_GLUE))) {
      types.add(backend.type("Other"));
    }
    if (node.has(IN_GLUE)) {
      operands.add(argument("glue" + unnamed++, backend.type("Glue")));
    }
    if (node.has(OUT_GLUE)) {
      types.add(backend.type("Glue"));
    }
  }

  private Edge lastEffect() {
    return effects.isEmpty() ? dag.entry() : effects.get(effects.size() - 1);
  }

  private Edge joinLoads() {
    Edge[] chains = loads.stream().distinct().toArray(Edge[]::new);
    loads.clear();
    return chains.length == 1
        ? chains[0]
        : dag.add(Isd.TOKEN_FACTOR, backend.type("Other"), chains);
  }
}
