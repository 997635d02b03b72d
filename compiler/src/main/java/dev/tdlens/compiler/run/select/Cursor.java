package dev.tdlens.compiler.run.select;

import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Opcodes;
import dev.tdlens.compiler.matcher.Step;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.target.ComplexPattern;
import dev.tdlens.compiler.target.NodePredicate;
import dev.tdlens.compiler.target.NodeProperty;
import dev.tdlens.compiler.target.SdNode;
import dev.tdlens.compiler.target.type.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of a match while it can still fail: where it stands and what it has recorded. It runs
 * the steps that move, record and test, and leaves the DAG's operations as they are.
 */
final class Cursor {
  /** A state to come back to. */
  record Mark(List<Edge> path, int slots, int covered, @Nullable Edge glue, boolean guessed) {}

  private final Backend backend;
  private final boolean lastResort;

  private final Set<ComplexPattern> asked = new LinkedHashSet<>();

  /** From the root to the current node. It is replaced, never changed, so a mark can share it. */
  private List<Edge> path;

  final Node root;
  final List<Edge> slots = new ArrayList<>();

  /** The nodes whose opcode the match has tested. */
  final List<Node> covered = new ArrayList<>();

  /** Why nodes were not folded, over all alternatives tried. */
  final Set<String> refusals = new LinkedHashSet<>();

  @Nullable Edge glue;
  List<Node> chained = List.of();
  List<Edge> chainInputs = List.of();

  /** Whether a slot holds a stand-in for what opaque C++ would compute. */
  boolean guessed;

  /** With {@code lastResort}, complex patterns succeed unless the user says otherwise. */
  Cursor(Node root, Backend backend, boolean lastResort) {
    this.root = root;
    this.backend = backend;
    this.lastResort = lastResort;
    path = List.of(root.result(0));
  }

  Edge current() {
    return path.get(path.size() - 1);
  }

  /** The value that a step looks at; null if the node has no such operand. */
  @Nullable Edge subjectOf(Step step) {
    return step.isOnChild() ? operand(current(), step.child()) : current();
  }

  /** Lists what was assumed of complex patterns, for the attempt that decides a node. */
  void listAssumptions() {
    asked.forEach(complex -> backend.list(complex, lastResort));
  }

  Mark mark() {
    return new Mark(path, slots.size(), covered.size(), glue, guessed);
  }

  void reset(Mark mark) {
    path = mark.path;
    slots.subList(mark.slots, slots.size()).clear();
    covered.subList(mark.covered, covered.size()).clear();
    glue = mark.glue;
    guessed = mark.guessed;
  }

  /** Runs a step that builds nothing, and says whether the match goes on. */
  boolean run(Step step) {
    Edge value = subjectOf(step);
    if (value == null) {
      return false;
    }
    return switch (step.op()) {
      case MOVE_CHILD -> move(path.size(), step.index());
      case MOVE_SIBLING -> move(path.size() - 1, step.index());
      case MOVE_PARENT -> moveUp();
      case RECORD -> slots.add(value);
      case RECORD_MEMORY -> true;
      case CAPTURE_GLUE -> captureGlue(value.node());
      case CHECK_COMPLEX -> takeApart(step.subject(ComplexPattern.class), slots.get(step.index()));
      case MERGE_CHAINS -> mergeChains(step.slots().stream().map(slots::get).toList());
      default -> test(step, value);
    };
  }

  private boolean test(Step step, Edge value) {
    Node node = value.node();
    return switch (step.op()) {
      case CHECK_SAME -> value.equals(slots.get(step.index()));
      case CHECK_SUBTARGET -> backend.meets(step.subject(Step.Requirement.class));
      case CHECK_PREDICATE -> backend.accepts(step.subject(NodePredicate.class), value);
      case CHECK_OPCODE -> node.is(step.subject(SdNode.class).opcode()) && covered.add(node);
      case CHECK_TYPE ->
          step.index() < node.types().size()
              && is(step.index() == 0 ? value.type() : node.types().get(step.index()), step);
      case CHECK_INTEGER ->
          node.detail() instanceof Detail.Constant c && c.value() == step.number();
      case CHECK_CONDITION ->
          node.detail() instanceof Detail.Condition c && step.subject(Def.class).isNamed(c.name());
      case CHECK_TYPE_OPERAND ->
          node.detail() instanceof Detail.TypeOperand t && is(t.type(), step);
      case CHECK_AND_MASK -> Bits.isMasked(value, true, step.number()) && covered.add(node);
      case CHECK_OR_MASK -> Bits.isMasked(value, false, step.number()) && covered.add(node);
      case CHECK_ALL_ONES -> Bits.isSplatOf(value, -1);
      case CHECK_ALL_ZEROS -> Bits.isSplatOf(value, 0);
      case CHECK_FOLDABLE -> allowed(node, Folding.obstacle(path));
      default -> throw new IllegalArgumentException(step.op() + " is no test");
    };
  }

  /** The data layout is not known, so {@code iPTR} stands for any integer. */
  private static boolean is(ValueType type, Step test) {
    return type.equals(test.type()) || (test.valueType().isPointer() && type.isScalarInteger());
  }

  private static @Nullable Edge operand(Edge parent, int index) {
    return index < parent.node().operands().size() ? parent.operand(index) : null;
  }

  /** Goes to an operand of the node at a depth of the path. */
  private boolean move(int depth, int index) {
    Edge next = operand(path.get(depth - 1), index);
    if (next == null) {
      return false;
    }
    path = new ArrayList<>(path.subList(0, depth));
    return path.add(next);
  }

  private boolean moveUp() {
    path = path.subList(0, path.size() - 1);
    return true;
  }

  private boolean captureGlue(Node node) {
    glue = node.glueOperand() == null ? glue : node.glueOperand();
    return true;
  }

  private boolean allowed(Node folded, @Nullable String obstacle) {
    if (obstacle != null) {
      refusals.add(folded.name() + " (" + folded.title() + ") is not folded: " + obstacle + ".");
    }
    return obstacle == null;
  }

  private boolean mergeChains(List<Edge> values) {
    for (Edge value : values) {
      if (!value.node().equals(root) && value.node().chainResult() != null && !value.hasOneUse()) {
        return allowed(value.node(), "its value has " + value.useCount() + " uses");
      }
    }
    List<Node> group =
        values.stream().map(Edge::node).filter(n -> n.chainResult() != null).toList();
    List<Edge> inputs = Folding.inputs(group);
    if (inputs == null) {
      return allowed(group.get(group.size() - 1), "another access lies between it and its user");
    }
    chained = group;
    chainInputs = inputs;
    return true;
  }

  /**
   * What the C++ would yield is not known. The value stays an operand, or its own operands do if
   * the complex pattern lists its opcode; constants and the remaining results become placeholders.
   */
  private boolean takeApart(ComplexPattern complex, Edge value) {
    asked.add(complex);
    if (!backend.accepts(complex, lastResort)) {
      return false;
    }
    boolean absorbed =
        value.node().equals(root)
            || complex.roots().stream().anyMatch(r -> value.node().is(r.opcode()));
    List<Edge> parts = absorbed ? value.node().operands() : List.of(value);
    List<Edge> kept = parts.stream().filter(part -> !part.isChain() && !isLiteral(part)).toList();
    int count = complex.operandCount() + (complex.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
    for (int i = 0; i < count; i++) {
      Detail name = new Detail.Symbol(complex.name() + "." + i);
      slots.add(
          i < kept.size() ? kept.get(i) : root.dag().leaf(Opcodes.OPAQUE, value.type(), name));
    }
    guessed = true;
    return true;
  }

  private static boolean isLiteral(Edge value) {
    return value.node().isInline()
        || (Bits.isVectorLiteral(value)
            && value.node().operands().stream().allMatch(lane -> lane.node().isInline()));
  }
}
