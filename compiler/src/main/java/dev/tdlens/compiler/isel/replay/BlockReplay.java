package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.run.dump.SeenNodes;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replays one recorded block. Another winner is no change if the same instructions come of it, as
 * when a fused pattern is removed whose parts select what it did. So the two outcomes are compared
 * as trees, and a value that only one of them folds is selected in its turn.
 */
final class BlockReplay {
  /**
   * What the block selects now.
   *
   * @param read the entries of each root on which this rests
   * @param winners the likely winner for each node that the table selects
   */
  record Result(
      Map<String, List<PatternEntry>> read,
      List<Difference> differences,
      List<PatternEntry> winners) {}

  /** An outcome, with the node from which its paths start. */
  private record Placed(Outcome outcome, Node root) {
    Placed operand(int index) {
      return new Placed(outcome.operands().get(index), root);
    }

    boolean is(Outcome.Kind kind) {
      return outcome.kind() == kind;
    }

    Edge value() {
      return OperandPaths.follow(outcome.text(), root);
    }
  }

  /** In order of weight: one operand that differs makes an instruction differ. */
  private enum Likeness {
    SAME,
    UNKNOWN,
    DIFFERENT
  }

  private final Recording recording;
  private final Recording.Block block;
  private final Rivals rivals;
  private final Evidence evidence;
  private final Set<Opcode> handledByCpp;
  private final Map<Integer, Node> nodes = new HashMap<>();
  private final Map<Node, Recording.Choice> recorded = new HashMap<>();
  private final Map<Node, List<Prospect>> prospects = new HashMap<>();
  private final Map<String, List<PatternEntry>> read = new HashMap<>();
  private final List<Difference> differences = new ArrayList<>();
  private final List<PatternEntry> winners = new ArrayList<>();
  private final Set<Integer> hadTurns = new HashSet<>();

  BlockReplay(
      Recording recording,
      Recording.Block block,
      List<Node> dag,
      Rivals rivals,
      Evidence evidence,
      Set<Opcode> handledByCpp) {
    this.recording = recording;
    this.block = block;
    this.rivals = rivals;
    this.evidence = evidence;
    this.handledByCpp = handledByCpp;
    dag.forEach(node -> nodes.put(node.id(), node));
    hadTurns.addAll(block.byHand());
    for (Recording.Choice choice : block.choices()) {
      hadTurns.add(choice.node());
      if (choice.isReplayed()) {
        recorded.put(nodeOf(choice), choice);
        evidence.add(nodeOf(choice), choice.observed());
      }
    }
  }

  private Node nodeOf(Recording.Choice choice) {
    Node node = nodes.get(choice.node());
    if (node == null) {
      throw new InputException("the recording is damaged: a DAG has no node t" + choice.node());
    }
    return node;
  }

  Result run() {
    Set<Node> absorbed = new HashSet<>();
    for (Recording.Choice choice : block.choices()) {
      if (!choice.isReplayed()) {
        findWinner(choice);
      } else if (!absorbed.contains(nodeOf(choice))) {
        Node node = nodeOf(choice);
        replay(node, choice);
        likely(node).covered().stream()
            .filter(inner -> inner.result(0).hasOneUse())
            .forEach(absorbed::add);
      }
    }
    return new Result(read, differences, winners);
  }

  /**
   * Of a node that cannot be replayed, all that can be told is whether its pattern is still there.
   */
  private void findWinner(Recording.Choice choice) {
    Recording.Winner old = recording.winners().get(choice.winner());
    read.put(choice.root(), rivals.entriesAt(choice.root()));
    Optional<PatternEntry> found = rivals.find(choice.root(), old.key());
    found.ifPresent(winners::add);
    if (found.isEmpty()) {
      Node node = nodes.get(choice.node());
      differences.add(
          new Difference(
              block.label(),
              node == null ? "t" + choice.node() : node.toString(),
              old.text(),
              "",
              old,
              null,
              "",
              List.of(
                  "no other pattern gives the same; the log does not show this node as the table saw it")));
    }
  }

  private List<Prospect> prospectsOf(Node node) {
    List<Prospect> found = prospects.get(node);
    if (found == null) {
      String root = rivals.rootOf(node);
      read.put(root, rivals.entriesAt(root));
      found = evidence.prospects(node, rivals.tableAt(root));
      prospects.put(node, found);
    }
    return found;
  }

  private Prospect likely(Node node) {
    return prospectsOf(node).stream().filter(Prospect::likely).findFirst().orElseThrow();
  }

  private void replay(Node node, Recording.Choice choice) {
    boolean certain = true;
    Prospect shown = null;
    Set<String> doubts = new LinkedHashSet<>();
    for (Prospect prospect : prospectsOf(node)) {
      Likeness likeness = compare(choice.results(), prospect, node, doubts);
      certain &= likeness == Likeness.DIFFERENT;
      if (shown == null && prospect.likely() && likeness != Likeness.SAME) {
        shown = prospect;
      }
    }
    Prospect counted = likely(node);
    List<Node> unselected = new ArrayList<>();
    count(node, counted, new HashSet<>());
    if (shown == null) {
      return;
    }
    String after = shown.entry() == null ? "" : print(shown.results(), node, unselected);
    if (shown.entry() == null) {
      unselected.add(node);
    }
    List<String> assumptions = new ArrayList<>();
    if (!certain) {
      assumptions.addAll(shown.assumptions());
      assumptions.addAll(doubts);
      if (assumptions.isEmpty()) {
        prospectsOf(node).stream()
            .filter(other -> !other.likely())
            .forEach(
                other ->
                    other
                        .assumptions()
                        .forEach(text -> assumptions.add("it is false that " + text)));
      }
    }
    differences.add(
        new Difference(
            block.label(),
            node.toString(),
            print(choice.results(), node, new ArrayList<>()),
            after,
            recording.winners().get(choice.winner()),
            shown.entry(),
            unselected.isEmpty() ? "" : unselected.get(0).toString(),
            assumptions.stream().distinct().toList()));
  }

  /** Counts a winner, and those of the operands that it leaves and that used to be folded. */
  private void count(Node node, Prospect prospect, Set<Node> counted) {
    if (prospect.entry() != null && counted.add(node)) {
      winners.add(prospect.entry());
      Deque<Outcome> pending = new ArrayDeque<>(prospect.results());
      while (!pending.isEmpty()) {
        Placed next = new Placed(pending.pop(), node);
        if (next.is(Outcome.Kind.INSTRUCTION)) {
          pending.addAll(next.outcome.operands());
        } else if (next.is(Outcome.Kind.VALUE) && isExposed(next.value().node())) {
          count(next.value().node(), likely(next.value().node()), counted);
        }
      }
    }
  }

  /** Whether a node needs selection, and had no turn because it was folded. */
  private boolean isExposed(Node node) {
    return !hadTurns.contains(node.id()) && Selector.needsTable(node) && !SeenNodes.isUnseen(node);
  }

  private Likeness compare(List<Outcome> old, Prospect now, Node node, Set<String> doubts) {
    if (old.equals(now.results())) {
      return Likeness.SAME;
    } else if (now.results().isEmpty()) {
      return Likeness.DIFFERENT;
    }
    Likeness likeness = Likeness.SAME;
    for (int i = 0; i < Math.min(old.size(), now.results().size()); i++) {
      Likeness one =
          compare(new Placed(old.get(i), node), new Placed(now.results().get(i), node), doubts);
      likeness = max(likeness, one);
    }
    return likeness;
  }

  private static Likeness max(Likeness a, Likeness b) {
    return a.compareTo(b) >= 0 ? a : b;
  }

  private Likeness compare(Placed old, Placed now, Set<String> doubts) {
    boolean values = old.is(Outcome.Kind.VALUE) && now.is(Outcome.Kind.VALUE);
    if (values && old.value().equals(now.value())) {
      return Likeness.SAME;
    }
    if (old.is(Outcome.Kind.VALUE) && old.value().node() != old.root) {
      Recording.Choice choice = recorded.get(old.value().node());
      Placed selected = choice == null ? null : resultFor(old.value(), choice.results());
      if (selected != null && (!values || selected.is(Outcome.Kind.VALUE))) {
        return compare(selected, now, doubts);
      }
    }
    if (now.is(Outcome.Kind.VALUE)
        && now.value().node() != now.root
        && goesToTable(now.value().node())) {
      Likeness likeness = null;
      for (Prospect prospect : prospectsOf(now.value().node())) {
        Placed selected = resultFor(now.value(), prospect.results());
        Likeness one =
            selected != null && (!values || selected.is(Outcome.Kind.VALUE))
                ? compare(old, selected, doubts)
                : Likeness.DIFFERENT;
        if (likeness != null && one != likeness) {
          doubts.add(
              "the checks on " + now.value() + " that were not observed give other instructions");
        }
        likeness = likeness == null || likeness == one ? one : Likeness.UNKNOWN;
      }
      if (likeness != null && (values || likeness != Likeness.DIFFERENT || !mayGoToCpp(now))) {
        return likeness;
      }
    }
    return values ? Likeness.DIFFERENT : compareParts(old, now, doubts);
  }

  private Likeness compareParts(Placed old, Placed now, Set<String> doubts) {
    Outcome a = old.outcome;
    Outcome b = now.outcome;
    if (a.kind() == b.kind() && a.text().equals(b.text())) {
      boolean computed = a.kind() == Outcome.Kind.COMPUTED;
      Likeness likeness =
          computed || a.operands().size() == b.operands().size()
              ? Likeness.SAME
              : Likeness.DIFFERENT;
      for (int i = 0;
          i < (computed ? 1 : Math.min(a.operands().size(), b.operands().size()));
          i++) {
        likeness = max(likeness, compare(old.operand(i), now.operand(i), doubts));
      }
      if (!computed || likeness == Likeness.SAME) {
        return likeness;
      }
    }
    if (a.evaluated().kind() == Outcome.Kind.CONSTANT && a.evaluated().equals(b.evaluated())) {
      return Likeness.SAME;
    } else if (isOpaque(old, now) || isOpaque(now, old)) {
      doubts.add(
          "the backend's C++ makes "
              + print(old, new ArrayList<>())
              + " differ from "
              + print(now, new ArrayList<>()));
      return Likeness.UNKNOWN;
    }
    return Likeness.DIFFERENT;
  }

  /** Whether C++ makes one side, and could make the other. */
  private boolean isOpaque(Placed side, Placed other) {
    return side.outcome.evaluated().kind() == Outcome.Kind.COMPUTED
        || (mayGoToCpp(side) && other.is(Outcome.Kind.INSTRUCTION));
  }

  private boolean goesToTable(Node node) {
    return recorded.containsKey(node) || isExposed(node);
  }

  private boolean mayGoToCpp(Placed side) {
    if (!side.is(Outcome.Kind.VALUE)) {
      return false;
    }
    Node node = side.value().node();
    return !recorded.containsKey(node)
        && (hadTurns.contains(node.id()) || handledByCpp.contains(node.opcode()));
  }

  private static @Nullable Placed resultFor(Edge value, List<Outcome> results) {
    return value.result() < results.size()
        ? new Placed(results.get(value.result()), value.node())
        : null;
  }

  private String print(List<Outcome> results, Node root, List<Node> unselected) {
    return results.stream()
        .map(result -> print(new Placed(result, root), unselected))
        .collect(Collectors.joining(", "));
  }

  /** An operand that used to be folded is spelt out, and noted if nothing selects it. */
  private String print(Placed placed, List<Node> unselected) {
    Outcome outcome = placed.outcome.evaluated();
    if (outcome.kind() == Outcome.Kind.VALUE) {
      Edge value = placed.value();
      if (value.node() != placed.root && isExposed(value.node()) && !mayGoToCpp(placed)) {
        Prospect prospect = likely(value.node());
        Placed selected = resultFor(value, prospect.results());
        if (selected != null) {
          return print(selected, unselected);
        } else if (prospect.entry() == null) {
          unselected.add(value.node());
        }
      }
      return value.toString();
    } else if (outcome.kind() == Outcome.Kind.CONSTANT) {
      return outcome.text();
    } else if (outcome.kind() == Outcome.Kind.COMPUTED) {
      Placed input = placed.operand(0);
      String of =
          input.is(Outcome.Kind.VALUE) ? input.value().toString() : print(input, unselected);
      return outcome.text().replaceFirst("#.*", "") + "(" + of + ")";
    }
    StringJoiner text = new StringJoiner(", ", "(" + outcome.text() + " ", ")");
    text.setEmptyValue("(" + outcome.text() + ")");
    for (int i = 0; i < outcome.operands().size(); i++) {
      text.add(print(placed.operand(i), unselected));
    }
    return text.toString();
  }
}
