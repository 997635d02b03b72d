package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.run.dump.DumpedDags;
import dev.tdlens.compiler.isel.run.dump.SeenNodes;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.Probe;
import dev.tdlens.compiler.isel.run.select.SelectionListener;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.isel.run.select.Witness;
import dev.tdlens.compiler.isel.run.trace.LoggedBlock;
import dev.tdlens.compiler.isel.run.trace.LoggedMatch;
import dev.tdlens.compiler.machine.type.HardwareMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Follows the log of one function's blocks through the table and the DAG together. The log tells
 * how each row came out, and the DAG which value the row looked at.
 */
public final class BlockRecorder {
  /** A recorded block whose winners have no numbers yet: choice i was won by entry i. */
  public record Taken(
      Recording.Block block,
      List<PatternEntry> winners,
      Set<String> byHand,
      boolean foldsAsModelled) {
    Recording.Block numbered(ToIntFunction<PatternEntry> numberOf) {
      List<Recording.Choice> choices = new ArrayList<>();
      for (Recording.Choice each : block.choices()) {
        int winner = numberOf.applyAsInt(winners.get(each.winner()));
        choices.add(
            new Recording.Choice(
                each.node(), each.root(), winner, each.observed(), each.results()));
      }
      return new Recording.Block(block.label(), block.nodes(), choices, block.byHand());
    }
  }

  private final MatcherTable table;
  private final DumpedDags dags;
  private final CppChecks backend;
  private final CheckNames names = new CheckNames();
  private final Map<List<String>, Boolean> facts = new LinkedHashMap<>();
  private boolean foldsAsModelled = true;

  BlockRecorder(MatcherTable table, CppFacts cpp, DumpedDags dags, Recording.Setting setting) {
    this.table = table;
    this.dags = dags;
    backend = new SubtargetFacts(setting, List.of(), table.patterns().target(), cpp).backend();
  }

  /** What the blocks so far have shown of the subtarget. */
  Map<List<String>, Boolean> facts() {
    return facts;
  }

  Taken take(LoggedBlock logged) {
    List<String> lines = logged.nodes();
    Map<Integer, Node> nodes = new HashMap<>();
    try {
      dags.link(lines, backend).nodes().forEach(node -> nodes.put(node.id(), node));
    } catch (InputException unreadable) {
      // Its choices are kept all the same, as ones that cannot be replayed.
      lines = List.of();
    }
    List<Recording.Choice> choices = new ArrayList<>();
    List<PatternEntry> winners = new ArrayList<>();
    Map<Integer, String> byHand = new LinkedHashMap<>();
    for (LoggedBlock.Turn turn : logged.turns()) {
      int number = SeenNodes.numberOf(turn.node()).orElse(-1);
      Node node = turn.matches().size() > 1 ? null : nodes.get(number);
      if (turn.matches().isEmpty() && node != null && Selector.needsTable(node)) {
        byHand.put(number, node.opcode().name());
      }
      for (LoggedMatch match : turn.matches()) {
        Row winner = match.winner();
        if (winner != null) {
          Follower followed = node == null ? null : follow(node, match);
          PatternEntry entry = winner.entryIn(backend.mode());
          choices.add(
              new Recording.Choice(
                  number,
                  Roots.of(entry.source()),
                  winners.size(),
                  followed == null ? List.of() : List.copyOf(followed.observed),
                  followed == null ? List.of() : followed.results));
          winners.add(entry);
        }
      }
    }
    return new Taken(
        new Recording.Block(logged.label(), lines, choices, List.copyOf(byHand.keySet())),
        winners,
        Set.copyOf(byHand.values()),
        foldsAsModelled);
  }

  /** A table that looks types up by hardware mode logs no test of it, so each mode is tried. */
  private @Nullable Follower follow(Node node, LoggedMatch match) {
    int likely = backend.mode();
    List<HardwareMode> modes = table.patterns().target().types().modes();
    for (int i = 0; i <= modes.size(); i++) {
      backend.enterMode((likely + i) % (modes.size() + 1));
      Follower follower = new Follower(node, match);
      if (follower.arrives()) {
        facts.putAll(follower.conditions);
        foldsAsModelled &= follower.foldsAsModelled;
        for (HardwareMode mode : i == 0 ? List.<HardwareMode>of() : modes) {
          if (mode.id() <= backend.mode() || backend.mode() == HardwareMode.DEFAULT) {
            facts.put(List.of(mode.condition()), mode.id() == backend.mode());
          }
        }
        return follower;
      }
    }
    backend.enterMode(likely);
    return null;
  }

  /** One run of the table in which the log decides, and which notes what was decided. */
  private final class Follower implements Witness, SelectionListener {
    private final Node node;
    private final LoggedMatch match;
    private final Set<Integer> failed = new HashSet<>();
    final Set<Recording.Observation> observed = new LinkedHashSet<>();
    final Map<List<String>, Boolean> conditions = new LinkedHashMap<>();
    List<Outcome> results = List.of();
    boolean foldsAsModelled = true;

    Follower(Node node, LoggedMatch match) {
      this.node = node;
      this.match = match;
    }

    /** Whether the same checks fail as in the log, and the same entry wins. */
    boolean arrives() {
      Probe probe = Probe.of(node, table, backend, this, this);
      Row winner = probe.winner();
      if (winner == null || !winner.equals(match.winner()) || !failed.equals(match.failed())) {
        return false;
      }
      results = OutcomeBuilder.of(node, winner, probe.slots(), backend);
      return true;
    }

    @Override
    public boolean passes(int row, Step check, Edge value, Supplier<Optional<Boolean>> model) {
      boolean passed = match.passes(row, check, value, model);
      if (check instanceof CheckStep.Requirement needs) {
        conditions.put(CheckNames.conditionsOf(needs.predicates(), needs.mode()), passed);
      } else {
        observed.add(
            new Recording.Observation(names.of(check), OperandPaths.to(value, node), passed));
      }
      if (check instanceof CheckStep.Foldable && !passed) {
        foldsAsModelled &= !model.get().orElse(true);
      }
      return passed;
    }

    @Override
    public void ran(int row, Node subject, boolean passed) {
      if (!passed && LoggedMatch.isCheck(table.step(row))) {
        failed.add(row);
      }
    }
  }
}
