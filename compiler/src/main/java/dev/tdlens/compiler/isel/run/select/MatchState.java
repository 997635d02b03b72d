package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.cpp.fragment.ComplexPatterns;
import dev.tdlens.compiler.cpp.fragment.Part;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.Collections;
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
  private final SelectionListener listener;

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

  @Nullable Edge glue;
  List<Node> chained = List.of();
  List<Edge> chainInputs = List.of();

  /** Whether a slot holds a stand-in for what opaque C++ would compute. */
  boolean guessed;

  /** The allowance is how many opaque complex patterns one alternative may take to pass. */
  MatchState(Node root, CppChecks backend, int allowance, SelectionListener listener) {
    this.listener = listener;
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
    if (step instanceof Step.TakeApart call) {
      return slots.get(call.slot());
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
    if (step instanceof CheckStep check) {
      return test(check, value);
    } else if (step instanceof Step.Save save) {
      return save(value, save);
    } else if (step instanceof Step.Move move) {
      return switch (move.direction()) {
        case CHILD -> move(path.size(), move.operand());
        case SIBLING -> move(path.size() - 1, move.operand());
        case PARENT -> moveUp();
      };
    } else if (step instanceof Step.TakeApart call) {
      return takeApart(call.pattern(), value);
    } else if (step instanceof Step.MergeChains merge) {
      return mergeChains(valuesIn(merge.slots()));
    }
    return step == Step.Capture.GLUE ? captureGlue(value.node()) : step == Step.Capture.MEMORY;
  }

  /** Runs a check as a witness says that it comes out. */
  boolean run(Step check, int row, Witness witness) {
    Edge value = subjectOf(check);
    if (value == null || !witness.passes(row, check, value, () -> read(check, value))) {
      return false;
    } else if (check instanceof Step.TakeApart call) {
      slots.addAll(Collections.nCopies(call.slotCount(), value));
    } else if (check instanceof CheckStep.IsMasked) {
      covered.add(value.node());
    }
    return true;
  }

  /** What the model makes of a check, unless it would have to assume something. */
  private Optional<Boolean> read(Step check, Edge value) {
    if (check instanceof CheckStep.Satisfies test) {
      return backend.reads(test.predicate(), value, valuesIn(test.slots()));
    } else if (check instanceof Step.TakeApart call) {
      return backend
          .ask(call.pattern(), value, parentOf(value), root)
          .map(ComplexPatterns.Answer::accepted);
    }
    return check instanceof CheckStep.Requirement ? Optional.empty() : Optional.of(run(check));
  }

  private Node parentOf(Edge value) {
    return covered.stream()
        .filter(node -> node.operands().contains(value))
        .findFirst()
        .orElse(root);
  }

  /** What some slots hold. */
  List<Edge> valuesIn(List<Integer> numbers) {
    List<Edge> values = new ArrayList<>(numbers.size());
    for (int slot : numbers) {
      values.add(slots.get(slot));
    }
    return values;
  }

  private boolean test(CheckStep step, Edge value) {
    Node node = value.node();
    if (step instanceof CheckStep.HasOpcode test) {
      return node.is(test.operator().opcode()) && covered.add(node);
    } else if (step instanceof CheckStep.HasType test) {
      return test.result() < node.types().size()
          && is(test.result() == 0 ? value.type() : node.types().get(test.result()), test.type());
    } else if (step instanceof CheckStep.IsInteger test) {
      return node.detail() instanceof Detail.Constant c && c.value() == test.value();
    } else if (step instanceof CheckStep.Requirement needs) {
      return backend.meets(needs);
    } else if (step instanceof CheckStep.Satisfies test) {
      return backend.accepts(test.predicate(), value, valuesIn(test.slots()));
    } else if (step instanceof CheckStep.Same test) {
      return isSame(value, test.slot());
    } else if (step instanceof CheckStep.IsCondition test) {
      return node.detail() instanceof Detail.Condition c && test.code().isNamed(c.name());
    } else if (step instanceof CheckStep.NamesType test) {
      return node.detail() instanceof Detail.TypeOperand t && is(t.type(), test.type());
    } else if (step instanceof CheckStep.IsMasked test) {
      return Bits.isMasked(value, test.and(), test.mask()) && covered.add(node);
    } else if (step instanceof CheckStep.Foldable) {
      return passes(ChainFolding.obstacle(path));
    }
    return Bits.isSplatOf(value, step instanceof CheckStep.AllOnes ? -1 : 0);
  }

  /** A dump may come without the features that set its pointers, so {@code iPTR} is any integer. */
  private boolean is(ValueType type, TypeSet byMode) {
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

  private boolean save(Edge value, Step.Save step) {
    uncounted = step.counted() ? uncounted : value.node();
    return slots.add(value);
  }

  private boolean isSame(Edge value, int slot) {
    Edge held = slots.get(slot);
    boolean meantNext = slot + 1 < slots.size() && value.equals(slots.get(slot + 1));
    if (uncounted != null && meantNext && !value.equals(held)) {
      listener.obstructed(new Obstacle.UncountedSlot(value, slot, held, uncounted));
    }
    return value.equals(held);
  }

  private boolean captureGlue(Node node) {
    glue = node.glueOperand() == null ? glue : node.glueOperand();
    return true;
  }

  private boolean passes(@Nullable Obstacle obstacle) {
    if (obstacle != null) {
      listener.obstructed(obstacle);
    }
    return obstacle == null;
  }

  private boolean mergeChains(List<Edge> values) {
    for (Edge value : values) {
      if (!value.node().equals(root) && value.node().chainResult() != null && !value.hasOneUse()) {
        return passes(new Obstacle.OtherUses(value));
      }
    }
    List<Node> group =
        values.stream().map(Edge::node).filter(n -> n.chainResult() != null).toList();
    List<Edge> inputs = ChainFolding.inputs(group);
    if (inputs == null) {
      return passes(new Obstacle.AccessBetween(group.get(group.size() - 1)));
    }
    chained = group;
    chainInputs = inputs;
    return true;
  }

  private boolean takeApart(ComplexPattern complex, Edge value) {
    boolean written =
        value.node().detail() instanceof Detail.Argument any
            && !any.acceptedBy().isEmpty()
            && any.acceptedBy().equals(complex.function());
    Optional<ComplexPatterns.Answer> answer = backend.ask(complex, value, parentOf(value), root);
    boolean accepted =
        written
            || ((answer.isPresent() && backend.given(complex).isEmpty())
                ? answer.get().accepted()
                : assume(complex));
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
    Optional<Boolean> settled = backend.settled(complex);
    if (settled.isPresent()) {
      return settled.get();
    }
    heldBack |= granted.size() == allowance;
    return granted.size() < allowance && granted.add(complex);
  }
}
