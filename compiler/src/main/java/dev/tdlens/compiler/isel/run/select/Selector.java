package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Detail;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Selects a whole DAG in place, users before their operands. */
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
  private final Dag dag;
  private final CppChecks backend;
  private final Supplier<CppChecks> scratch;
  private final List<Match> matches = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Set<Integer> guessed = new HashSet<>();

  private Selector(MatcherTable table, Dag dag, CppChecks backend, Supplier<CppChecks> scratch) {
    this.table = table;
    this.dag = dag;
    this.backend = backend;
    this.scratch = scratch;
  }

  /**
   * Goes on past a node that nothing matches, where {@code llc} would stop.
   *
   * @param scratch gives a like backend, whose assumptions are not the run's, to try entries on
   */
  public static DagSelection run(
      MatcherTable table,
      Dag dag,
      CppChecks backend,
      Supplier<CppChecks> scratch,
      Monitor monitor) {
    dag.removeUnreachable();
    Dag before = dag.copy();
    Selector selector = new Selector(table, dag, backend, scratch);
    List<Node> order = dag.topological();
    for (int i = order.size() - 1; i >= 0; i--) {
      monitor.checkCancelled();
      if (!order.get(i).isRemoved()) {
        selector.select(order.get(i));
      }
    }
    return new DagSelection(
        before,
        dag.copy(),
        List.copyOf(selector.matches),
        List.copyOf(selector.faults),
        Set.copyOf(selector.guessed));
  }

  /** The pattern that wins for one node. The DAG's operations are left as they are. */
  public static @Nullable PatternEntry winnerFor(Node node, MatcherTable table, CppChecks backend) {
    Row winner = isPassive(node) ? null : Attempt.on(node, table, backend).winner;
    return winner == null ? null : winner.entryIn(backend.mode());
  }

  /** Why an entry does not match a node; empty if it does. */
  public static Optional<Match.NearMiss> obstacle(
      PatternEntry entry, Node node, MatcherTable table, CppChecks backend) {
    return NearMisses.of(entry, node, table, backend);
  }

  /** Whether selection leaves a node alone. */
  public static boolean isPassive(Node node) {
    return node.instruction() != null
        || node.opcode().isTargetLeaf()
        || PASSIVE.contains(node.opcode());
  }

  /** The run of the table on a node that takes the fewest opaque complex patterns to pass. */
  private record Attempt(MatchState cursor, TableInterpreter interpreter, @Nullable Row winner) {
    static Attempt on(Node node, MatcherTable table, CppChecks backend) {
      for (int allowance = 0; ; allowance++) {
        Attempt attempt = run(table, new MatchState(node, backend, allowance));
        if (attempt.winner != null || !attempt.cursor.heldBack) {
          return attempt;
        }
      }
    }

    private static Attempt run(MatcherTable table, MatchState cursor) {
      TableInterpreter interpreter = new TableInterpreter(table, cursor);
      return new Attempt(cursor, interpreter, interpreter.run());
    }
  }

  private void select(Node node) {
    if (isPassive(node) || selectWithoutTable(node)) {
      return;
    }
    String before = node.toString();
    Attempt attempt = Attempt.on(node, table, backend);
    attempt.cursor.listAssumptions();
    List<String> effects = new ArrayList<>(attempt.cursor.refusals);
    List<Match.NearMiss> nearest = List.of();
    if (attempt.winner == null) {
      nearest = NearMisses.of(node, table, scratch.get());
      dag.removeDead();
    } else {
      rewrite(attempt, attempt.winner.entryIn(backend.mode()), effects);
    }
    matches.add(
        new Match(
            node.id(),
            before,
            List.copyOf(attempt.interpreter.visits),
            attempt.winner,
            backend.mode(),
            List.copyOf(effects),
            nearest));
  }

  /** The nodes that LLVM selects itself, the same on every target. */
  private boolean selectWithoutTable(Node node) {
    if (node.opcode().isAssertion() && !node.operands().isEmpty()) {
      dag.replaceUses(node.result(0), node.operands().get(0));
      dag.removeDead();
      return true;
    }
    String name = BUILT_IN.get(node.opcode());
    Instruction instruction = name == null ? null : backend.target().findInstruction(name);
    if (instruction != null) {
      dag.morph(
          node,
          backend.opcodeOf(instruction),
          node.types(),
          node.operands(),
          new Detail.Machine(instruction));
    }
    return instruction != null;
  }

  private void rewrite(Attempt attempt, PatternEntry entry, List<String> effects) {
    MatchState cursor = attempt.cursor;
    Rewriter rewriter = new Rewriter(backend, cursor);
    attempt.interpreter.building.forEach(rewriter::run);
    List<Node> orphans = dag.removeDead().stream().filter(node -> !node.isInline()).toList();
    for (Node built : rewriter.built) {
      effects.add((built.equals(cursor.root) ? "Morphed in place: " : "Created: ") + built);
      if (cursor.guessed) {
        guessed.add(built.id());
      }
    }
    if (!orphans.isEmpty()) {
      effects.add("Left without users, and removed: " + names(orphans) + ".");
    }
    for (Node inner : cursor.covered) {
      if (!inner.equals(cursor.root) && !inner.isInline() && !inner.isRemoved()) {
        String readers =
            inner.users().isEmpty() ? "it is a result" : "read by " + names(inner.users());
        effects.add(names(List.of(inner)) + " is part of the match, but stays: " + readers + ".");
      }
    }
    faults.addAll(new MatchFaults(entry, table.patterns()).of(cursor.slots, rewriter));
  }

  static String names(List<Node> nodes) {
    return nodes.stream()
        .map(node -> node.name() + " (" + node.title() + ")")
        .collect(Collectors.joining(", "));
  }
}
