package dev.tdlens.compiler.isel.fold;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.cpp.Subtarget;
import dev.tdlens.compiler.cpp.action.Action;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import dev.tdlens.grammar.text.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Combines and legalizes one DAG in place, until it is legal or the model ends. */
public final class Combiner {
  private static final int MAX_CHANGES_PER_NODE = 20;

  /** The operations that folds make only for the targets that have them. */
  private static final Set<Opcode> IDIOMS = Set.of(Isd.ROTL, Isd.ROTR, Isd.SIGN_EXTEND_INREG);

  private static final Set<Opcode> DIVISIONS = Set.of(Isd.SDIV, Isd.UDIV, Isd.SREM, Isd.UREM);

  private final Precedents precedents;
  private final CppFacts cpp;
  private final Subtarget subtarget;
  private final Legality legality;
  private final Monitor monitor;
  private final List<Stage> stages = new ArrayList<>();
  private final List<Stage.Change> changes = new ArrayList<>();
  private @Nullable String stop;

  /** The patterns tell the types of shift amounts, and without C++ which nodes are of use. */
  public Combiner(PatternSet patterns, CppFacts cpp, Subtarget subtarget, Monitor monitor) {
    this.monitor = monitor;
    this.precedents = new Precedents(patterns, cpp, subtarget);
    this.cpp = cpp;
    this.subtarget = subtarget;
    this.legality = new Legality(cpp, subtarget);
  }

  /**
   * The passes from a level on. A DAG that the target's own lowering has made starts at {@link
   * Level#LEGAL_OPERATIONS}. The last stage tells why, if the passes stopped early.
   */
  public List<Stage> run(Dag dag, Level first) {
    stages.clear();
    stop = null;
    for (Level level : EnumSet.range(first, Level.LEGAL_OPERATIONS)) {
      if (level != first && level == Level.LEGAL_TYPES) {
        pass("Legalize types", dag, this::checkTypes);
      } else if (level != first) {
        pass("Legalize operations", dag, this::legalize);
      }
      pass(level.title, dag, node -> combine(node, level));
    }
    return List.copyOf(stages);
  }

  /** Visits the nodes, users first, starting again after each change. */
  private void pass(String name, Dag dag, Predicate<Node> change) {
    if (stop != null) {
      return;
    }
    Dag before = dag.copy();
    int allowed = MAX_CHANGES_PER_NODE * dag.nodes().size();
    while (stop == null && changesAny(dag, change)) {
      dag.removeDead();
      if (--allowed < 0) {
        stop = "The folds and the expansions undo each other; LLVM would loop here for ever.";
      }
    }
    if (stages.isEmpty()) {
      noteWhatIsLeftOut(dag);
    }
    stages.add(new Stage(name, before, dag.copy(), List.copyOf(changes), stop));
    changes.clear();
  }

  private boolean changesAny(Dag dag, Predicate<Node> change) {
    monitor.checkCancelled();
    List<Node> order = dag.topological();
    for (int i = order.size() - 1; i >= 0 && stop == null; i--) {
      if (change.test(order.get(i))) {
        return true;
      }
    }
    return false;
  }

  private void noteWhatIsLeftOut(Dag dag) {
    if (!cpp.actions().areRead()) {
      note("No *ISelLowering.cpp lies beside the root, so the DAG is taken as legal.", null);
    }
    for (Node node : dag.nodes()) {
      if (DIVISIONS.contains(node.opcode())
          && node.operands().stream().skip(1).anyMatch(divisor -> divisor.integer().isPresent())) {
        note(
            node.name()
                + ": LLVM turns a division by a constant into shifts or a multiplication, unless"
                + " isIntDivCheap says no. That is not modelled.",
            null);
      }
    }
    for (Opcode opcode : dag.nodes().stream().map(Node::opcode).distinct().toList()) {
      String text = "PerformDAGCombine has a case for %s, which is taken to change nothing.";
      cpp.uses()
          .combineCase(opcode)
          .ifPresent(place -> note(text.formatted(opcode.spelling(cpp.release())), place));
    }
  }

  private boolean combine(Node node, Level level) {
    if (moveConstantRight(node)) {
      return true;
    }
    int firstNew = node.dag().nextId();
    Rewrite fold = apply(Rewrites.foldsOf(node.opcode()), node, level);
    if (fold == null) {
      fold = apply(Regroupings.of(node.opcode()), node, level);
    }
    if (fold == null) {
      return level == Level.LEGAL_OPERATIONS && legalize(node);
    }
    note(node.name() + ": " + fold.effect() + "; " + fold.guard().words() + ".", null);
    for (Node made : node.dag().nodes()) {
      Legality.Ruling ruling = made.id() < firstNew ? null : legality.objectionTo(made);
      if (ruling != null && ruling.action() != null) {
        note(hazard(ruling, level), ruling.place());
      }
    }
    return true;
  }

  private static String hazard(Legality.Ruling ruling, Level level) {
    String made = "The fold made a new " + ruling.subject() + ", which is " + ruling.action();
    return level == Level.LEGAL_OPERATIONS
        ? made
            + ", after legalization. LLVM legalizes it again: that means worse code, a loop if"
            + " the lowering builds the old shape, or \"Cannot select\" if it keeps the node."
        : made + ". It would do so after legalization too.";
  }

  private boolean moveConstantRight(Node node) {
    List<Edge> operands = node.operands();
    if (operands.size() != 2
        || !Rewrites.COMMUTATIVE.contains(node.opcode())
        || !operands.get(0).node().is(Isd.CONSTANT)
        || operands.get(1).node().is(Isd.CONSTANT)) {
      return false;
    }
    Dag dag = node.dag();
    Edge value = node.result(0);
    dag.replaceUses(value, dag.add(node.opcode(), value.type(), operands.get(1), operands.get(0)));
    note(node.name() + ": the constant of a commutative operation moves to the right.", null);
    return true;
  }

  private @Nullable Rewrite apply(List<Rewrite> rewrites, Node node, Level level) {
    for (Rewrite rewrite : rewrites) {
      Edge value = node.result(0);
      Binding binding = Binding.of(rewrite, value);
      if (binding != null && isAllowed(rewrite, value, binding, level)) {
        node.dag().replaceUses(value, binding.build(rewrite.to(), precedents));
        return rewrite;
      }
    }
    return null;
  }

  private boolean isAllowed(Rewrite rewrite, Edge value, Binding binding, Level level) {
    Guard.Site site = new Guard.Site(cpp, level, value.type(), binding.typeOfX());
    boolean needsSplat = value.type().isVector() && !value.type().isFloatingPoint();
    return !needsSplat
        && subtarget.holds(rewrite.guard().test().apply(site))
        && isOfUse(rewrite, value.type());
  }

  /** Without C++, a fold that asks whether its result is legal goes by the patterns for that. */
  private boolean isOfUse(Rewrite rewrite, ValueType type) {
    return cpp.actions().areRead()
        || !(rewrite.to() instanceof Shape.Operation made && IDIOMS.contains(made.opcode()))
        || precedents.exist(made, type);
  }

  private boolean checkTypes(Node node) {
    for (ValueType type : node.types()) {
      if (!node.isInline() && legality.isIllegal(type)) {
        stop =
            "%s has no register class here. Promoting, splitting or softening %s is not modelled."
                .formatted(type.name(), node.name());
      }
    }
    return false;
  }

  private boolean legalize(Node node) {
    Legality.Ruling ruling = legality.objectionTo(node);
    if (ruling == null) {
      return false;
    }
    String verdict =
        node.name()
            + ": "
            + ruling.subject()
            + (ruling.action() == null ? " has an unreadable action" : " is " + ruling.action());
    String effect = carryOut(ruling.action(), node);
    note(effect == null ? verdict + "." : verdict + ", so " + effect + ".", ruling.place());
    if (effect == null) {
      stop = verdict + ", " + whatTakesOver(ruling.action(), node);
    }
    return effect != null;
  }

  private @Nullable String carryOut(@Nullable Action action, Node node) {
    if (action == Action.EXPAND
        && node.detail() instanceof Detail.Memory access
        && access.resize() != Detail.Resize.NONE) {
      return new Resizings(legality).expand(node, access);
    } else if (action == Action.EXPAND) {
      Rewrite expansion = apply(Rewrites.EXPANSIONS, node, Level.LEGAL_OPERATIONS);
      return expansion == null ? null : expansion.effect();
    }
    Edge promoted =
        action == Action.PROMOTE ? new Promotions(cpp, subtarget, legality).promote(node) : null;
    if (promoted == null) {
      return null;
    }
    node.dag().replaceUses(node.result(0), promoted);
    return "it is done in " + promoted.operand(0).type().name();
  }

  private String whatTakesOver(@Nullable Action action, Node node) {
    if (action == null) {
      return "which the settings file can supply.";
    } else if (action == Action.CUSTOM) {
      cpp.uses()
          .loweringCase(node.opcode())
          .ifPresent(place -> note("This case of LowerOperation takes it.", place));
      return "so the C++ of LowerOperation takes over.";
    }
    return action == Action.LIB_CALL
        ? "so it becomes a library call, which the C++ of LowerCall builds."
        : "and what LLVM makes of it is not modelled.";
  }

  private void note(String description, @Nullable Span place) {
    changes.add(new Stage.Change(description, place));
  }
}
