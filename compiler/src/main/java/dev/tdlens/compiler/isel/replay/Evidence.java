package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.Probe;
import dev.tdlens.compiler.isel.run.select.SelectionListener;
import dev.tdlens.compiler.isel.run.select.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * All that was observed in one block, by which its nodes can be selected on any table. Where a
 * check was not observed and cannot be read, both of its answers are followed.
 */
final class Evidence {
  private record Asked(String check, Edge value) {}

  private record Doubt(Belief belief, Step check, Edge value) {}

  private final SubtargetFacts subtarget;
  private final CheckNames names;
  private final boolean foldsAsModelled;

  /** A complex pattern or a fold may depend on the root, so each root's answers come first. */
  private final Map<Node, Map<Asked, Boolean>> byRoot = new HashMap<>();

  private final Map<Asked, Boolean> anywhere = new HashMap<>();

  Evidence(SubtargetFacts subtarget, CheckNames names, boolean foldsAsModelled) {
    this.subtarget = subtarget;
    this.names = names;
    this.foldsAsModelled = foldsAsModelled;
  }

  void add(Node root, List<Recording.Observation> observed) {
    Map<Asked, Boolean> answers = byRoot.computeIfAbsent(root, unseen -> new HashMap<>());
    for (Recording.Observation each : observed) {
      Asked asked = new Asked(each.check(), OperandPaths.follow(each.path(), root));
      answers.put(asked, each.passed());
      anywhere.put(asked, each.passed());
    }
  }

  /**
   * The ways in which a table may select a node, in its order. The last rests on no passing doubt.
   */
  List<Prospect> prospects(Node node, MatcherTable table) {
    List<Prospect> prospects = new ArrayList<>();
    Set<Integer> denied = new HashSet<>();
    List<String> denials = new ArrayList<>();
    CppChecks backend = subtarget.backend();
    while (true) {
      Map<Integer, Doubt> doubts = new HashMap<>();
      Witness witness =
          (row, check, value, model) -> {
            Belief belief = denied.contains(row) ? Belief.FAILS : about(node, check, value, model);
            if (belief == Belief.MAY_PASS || belief == Belief.UNLIKELY) {
              doubts.put(row, new Doubt(belief, check, value));
            }
            return belief != Belief.FAILS;
          };
      Probe probe = Probe.of(node, table, backend, witness, SelectionListener.NONE);
      Row winner = probe.winner();
      if (winner == null) {
        prospects.add(new Prospect(null, List.of(), List.of(), denials, true));
        return prospects;
      }
      List<Integer> rows =
          winner.path().stream().map(Row::index).filter(doubts::containsKey).toList();
      List<Doubt> open = rows.stream().map(doubts::get).toList();
      List<String> assumptions = new ArrayList<>(denials);
      open.forEach(doubt -> assumptions.add(words(doubt, true)));
      prospects.add(
          new Prospect(
              winner.entryIn(backend.mode()),
              OutcomeBuilder.of(node, winner, probe.slots(), backend),
              probe.covered(),
              assumptions,
              open.stream().noneMatch(doubt -> doubt.belief == Belief.UNLIKELY)));
      if (open.isEmpty()) {
        return prospects;
      }
      // Denying the last doubt leaves every other entry its chance.
      denied.add(rows.get(rows.size() - 1));
      if (prospects.get(prospects.size() - 1).likely()) {
        denials.add(words(open.get(open.size() - 1), false));
      }
    }
  }

  private Belief about(Node root, Step check, Edge value, Supplier<Optional<Boolean>> model) {
    if (check instanceof CheckStep.Requirement needs) {
      return subtarget.about(needs);
    }
    Asked asked = new Asked(names.of(check), value);
    Boolean seen = byRoot.getOrDefault(root, Map.of()).get(asked);
    if (seen == null && !dependsOnRoot(check)) {
      seen = anywhere.get(asked);
    }
    if (seen != null) {
      return Belief.of(seen);
    }
    Belief read = model.get().map(Belief::of).orElse(Belief.MAY_PASS);
    boolean overridden = check instanceof CheckStep.Foldable && !foldsAsModelled;
    return overridden && read == Belief.PASSES ? Belief.MAY_PASS : read;
  }

  private static boolean dependsOnRoot(Step check) {
    return check instanceof CheckStep.Foldable
        || (check instanceof Step.TakeApart call
            && (call.pattern().wantsRoot() || call.pattern().wantsParent()));
  }

  private static String words(Doubt doubt, boolean passes) {
    String verb = passes ? " accepts " : " rejects ";
    if (doubt.check instanceof CheckStep.Requirement needs) {
      return needs.code() + (passes ? " holds" : " does not hold");
    } else if (doubt.check instanceof CheckStep.Satisfies test) {
      return test.predicate().def().label() + verb + doubt.value;
    } else if (doubt.check instanceof Step.TakeApart call) {
      return call.pattern().function() + verb + doubt.value;
    }
    return "the backend" + verb + "the folding of " + doubt.value;
  }
}
