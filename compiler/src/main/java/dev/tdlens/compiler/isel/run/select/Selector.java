package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a matcher table over DAGs as LLVM's instruction selector does, for one subtarget. What
 * happens is told to a {@link SelectionListener}. One thread uses it, for any number of DAGs.
 */
public final class Selector {
  /** The nodes that stay as they are, besides {@code ISD::Target...} leaves. */
  private static final Set<Opcode> PASSIVE =
      Set.of(
          Isd.ENTRY_TOKEN,
          Isd.TOKEN_FACTOR,
          Isd.REGISTER,
          Isd.COPY_FROM_REG,
          Isd.COPY_TO_REG,
          Isd.CONDCODE,
          Isd.VALUETYPE,
          Isd.OPAQUE,
          Isd.BASIC_BLOCK,
          Isd.REGISTER_MASK,
          Isd.MC_SYMBOL,
          Isd.EH_LABEL,
          Isd.ANNOTATION_LABEL,
          Isd.LIFETIME_START,
          Isd.LIFETIME_END,
          Isd.PSEUDO_PROBE);

  /** The nodes that become one of the instructions that every target has. */
  private static final Map<Opcode, String> BUILT_IN =
      Map.of(Isd.UNDEF, "IMPLICIT_DEF", Isd.POISON, "IMPLICIT_DEF", Isd.FREEZE, "COPY");

  private final MatcherTable table;
  private final CppChecks backend;

  public Selector(MatcherTable table, CppChecks backend) {
    this.table = table;
    this.backend = backend;
  }

  /**
   * Selects a whole DAG in place, users before their operands. It goes on past a node that nothing
   * matches, where {@code llc} would stop.
   */
  public void select(Dag dag, SelectionListener listener, Monitor monitor) {
    dag.removeDead();
    List<Node> order = dag.topological();
    for (int i = order.size() - 1; i >= 0; i--) {
      Node node = order.get(i);
      if (!node.isRemoved() && !isPassive(node) && !selectWithoutTable(node)) {
        monitor.checkCancelled();
        select(node, listener);
      }
    }
  }

  /** Whether it is neither left alone nor selected by LLVM itself. */
  public static boolean needsTable(Node node) {
    return node.instruction() == null && needsTable(node.opcode());
  }

  /** The same for the opcode of a node that is no instruction yet. */
  public static boolean needsTable(Opcode opcode) {
    return !opcode.isTargetLeaf()
        && !PASSIVE.contains(opcode)
        && !opcode.isAssertion()
        && !BUILT_IN.containsKey(opcode);
  }

  /** Whether selection leaves a node alone. */
  public static boolean isPassive(Node node) {
    return node.instruction() != null
        || node.opcode().isTargetLeaf()
        || PASSIVE.contains(node.opcode());
  }

  /** One run of the table on a node, with the last row of the entry that won it. */
  private record Attempt(MatchState state, @Nullable Row winner, List<BuildStep> building) {}

  /** The attempt that takes the fewest opaque complex patterns to pass. */
  private Attempt match(Node node, SelectionListener listener) {
    for (int allowance = 0; ; allowance++) {
      listener.attempting(node);
      MatchState state = new MatchState(node, backend, allowance, listener);
      TableInterpreter interpreter = new TableInterpreter(table, state, listener);
      Row winner = interpreter.run();
      if (winner != null || !state.heldBack) {
        return new Attempt(state, winner, interpreter.building);
      }
    }
  }

  private void select(Node node, SelectionListener listener) {
    Attempt attempt = match(node, listener);
    MatchState state = attempt.state;
    state.listAssumptions();
    if (attempt.winner == null) {
      listener.unselected(node);
      node.dag().removeDead();
      return;
    }
    Rewriter rewriter = new Rewriter(backend, state);
    attempt.building.forEach(rewriter::run);
    List<Node> removed = node.dag().removeDead();
    listener.selected(
        new Replacement(
            node,
            attempt.winner,
            attempt.winner.entryIn(backend.mode()),
            state.covered,
            state.slots,
            rewriter.built,
            removed,
            rewriter.lost,
            state.guessed));
  }

  /** The nodes that LLVM selects itself, the same on every target. */
  private boolean selectWithoutTable(Node node) {
    Dag dag = node.dag();
    if (node.opcode().isAssertion() && !node.operands().isEmpty()) {
      dag.replaceUses(node.result(0), node.operands().get(0));
      dag.removeDead();
      return true;
    }
    String name = BUILT_IN.get(node.opcode());
    Instruction instruction = name == null ? null : backend.target().findInstruction(name);
    if (instruction != null) {
      Detail detail = new Detail.Machine(instruction);
      dag.morph(node, backend.opcodeOf(instruction), node.types(), node.operands(), detail);
    }
    return instruction != null;
  }
}
