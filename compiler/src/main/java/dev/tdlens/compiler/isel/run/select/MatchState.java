package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.cpp.fragment.ComplexPatterns;
import dev.tdlens.compiler.cpp.fragment.Part;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.Op;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.NodePredicate;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of a match while it can still fail: where it stands and what it has recorded. It runs
 * the steps that move, record and test, and leaves the DAG's operations as they are.
 */
final class MatchState {
  /** A state to come back to. */
  record Mark(
      List<Edge> path,
      int slots,
      int covered,
      @Nullable Edge glue,
      boolean guessed,
      int granted,
      @Nullable Node uncounted) {}

  private final CppChecks backend;

  /** The opaque complex patterns that were asked about. */
  private final Set<ComplexPattern> asked = new LinkedHashSet<>();

  /** Those that passed on the current path only because nothing matches without them. */
  private final List<ComplexPattern> granted = new ArrayList<>();

  private final int allowance;

  /** The inner node with a glue result whose slot the table's later indices leave out. */
  private @Nullable Node uncounted;

  /** Whether a greater allowance would have let an alternative go further. */
  boolean heldBack;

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

  /** The allowance is how many opaque complex patterns one alternative may take to pass. */
  MatchState(Node root, CppChecks backend, int allowance) {
    this.root = root;
    this.backend = backend;
    this.allowance = allowance;
    path = List.of(root.result(0));
  }

  Edge current() {
    return path.get(path.size() - 1);
  }

  /** The value that a step looks at; null if the node has no such operand. */
  @Nullable Edge subjectOf(Step step) {
    if (step.op() == Op.CHECK_COMPLEX) {
      return slots.get(step.index());
    }
    return step.isOnChild() ? operand(current(), step.child()) : current();
  }

  /** Lists what was assumed of complex patterns, for the attempt that decides a node. */
  void listAssumptions() {
    asked.forEach(complex -> backend.list(complex, granted.contains(complex)));
  }

  Mark mark() {
    return new Mark(path, slots.size(), covered.size(), glue, guessed, granted.size(), uncounted);
  }

  void reset(Mark mark) {
    path = mark.path;
    slots.subList(mark.slots, slots.size()).clear();
    covered.subList(mark.covered, covered.size()).clear();
    glue = mark.glue;
    guessed = mark.guessed;
    granted.subList(mark.granted, granted.size()).clear();
    uncounted = mark.uncounted;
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
      case RECORD -> save(value, step.subject(Step.Purpose.class));
      case RECORD_MEMORY -> true;
      case CAPTURE_GLUE -> captureGlue(value.node());
      case CHECK_COMPLEX -> takeApart(step.subject(ComplexPattern.class), value);
      case MERGE_CHAINS -> mergeChains(step.slots().stream().map(slots::get).toList());
      default -> test(step, value);
    };
  }

  private boolean test(Step step, Edge value) {
    Node node = value.node();
    return switch (step.op()) {
      case CHECK_SAME -> isSame(value, step.index());
      case CHECK_SUBTARGET -> backend.meets(step.subject(Step.Requirement.class));
      case CHECK_PREDICATE ->
          backend.accepts(
              step.subject(NodePredicate.class),
              value,
              step.slots().stream().map(slots::get).toList());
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
  private boolean is(ValueType type, Step test) {
    TypeSet byMode = test.typeByMode();
    ValueType wanted = byMode.single();
    if (wanted == null && byMode.hasTypeIn(backend.mode())) {
      wanted = byMode.in(backend.mode()).get(0);
    }
    return wanted != null
        && (type.equals(wanted) || (wanted.isPointer() && type.isScalarInteger()));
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

  private boolean save(Edge value, Step.Purpose purpose) {
    uncounted = purpose.counted() ? uncounted : value.node();
    return slots.add(value);
  }

  private boolean isSame(Edge value, int slot) {
    Edge held = slots.get(slot);
    boolean meantNext = slot + 1 < slots.size() && value.equals(slots.get(slot + 1));
    if (uncounted != null && meantNext && !value.equals(held)) {
      refusals.add(
          "A pattern that uses %s twice is passed over: #%d holds %s instead, since the table does not count the slot of %s, an inner node with a glue result."
              .formatted(value, slot, held, Selector.names(List.of(uncounted))));
    }
    return value.equals(held);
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

  private boolean takeApart(ComplexPattern complex, Edge value) {
    Node parent =
        covered.stream().filter(node -> node.operands().contains(value)).findFirst().orElse(root);
    Optional<ComplexPatterns.Answer> answer = backend.ask(complex, value, parent, root);
    boolean accepted =
        (answer.isPresent() && backend.given(complex).isEmpty())
            ? answer.get().accepted()
            : assume(complex);
    if (accepted) {
      Yields yields = new Yields(backend, complex, value);
      List<Part> read = answer.map(ComplexPatterns.Answer::parts).orElse(List.of());
      slots.addAll(yields.operands(read, value.node().equals(root)));
      guessed |= yields.guessed;
    }
    return accepted;
  }

  private boolean assume(ComplexPattern complex) {
    asked.add(complex);
    Optional<Boolean> given = backend.given(complex);
    if (given.isPresent()) {
      return given.get();
    }
    heldBack |= granted.size() == allowance;
    return granted.size() < allowance && granted.add(complex);
  }
}
