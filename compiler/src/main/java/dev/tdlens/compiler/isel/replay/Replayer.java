package dev.tdlens.compiler.isel.replay;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.run.dump.DumpedDags;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.thread.Task;
import dev.tdlens.compiler.thread.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Replays one recording, again after each edit. A block is replayed anew only if an edit changed
 * the entries of a root opcode on which it rests. One thread at a time may use it.
 */
public final class Replayer {
  private static final int MOST_AHEAD = 256;

  private record Named(String test, String function) {}

  private record Job(Recording.Block block, SubtargetFacts subtarget, Task<List<Node>> dag) {}

  private final Recording recording;
  private final IdentityHashMap<Recording.Block, BlockReplay.Result> results =
      new IdentityHashMap<>();
  private @Nullable CppFacts lastCpp;
  private @Nullable Rivals lastRivals;
  private final Set<Opcode> handledByCpp;
  private int replayed;

  public Replayer(Recording recording) {
    this.recording = recording;
    handledByCpp =
        recording.selectedByHand().stream().map(Opcode::named).collect(Collectors.toSet());
  }

  public Recording recording() {
    return recording;
  }

  /** How many blocks the last call replayed, and did not reuse. */
  public int replayedBlocks() {
    return replayed;
  }

  /** How many tables of root opcodes the last call built, and did not reuse. */
  public int builtTables() {
    return lastRivals == null ? 0 : lastRivals.built();
  }

  /**
   * Selects every recorded node on some patterns.
   *
   * @throws InputException if the recording is of another target, or is damaged
   */
  public Impact replay(PatternSet patterns, CppFacts cpp, Monitor monitor) {
    String name = patterns.target().def().name();
    if (!recording.target().equals(name)) {
      throw new InputException(
          "the recording is of the target " + recording.target() + ", not of " + name + ".");
    }
    if (cpp != lastCpp) {
      results.clear();
      lastCpp = cpp;
    }
    replayed = 0;
    new Pass(patterns, cpp, monitor).run();
    Map<Named, List<Impact.Variant>> variants = new LinkedHashMap<>();
    Map<Def, Impact.Uses> uses = new HashMap<>();
    for (Recording.Routine routine : recording.routines()) {
      List<Difference> differences = new ArrayList<>();
      for (Recording.Block block : routine.blocks()) {
        BlockReplay.Result result = Objects.requireNonNull(results.get(block));
        differences.addAll(result.differences());
        result
            .winners()
            .forEach(
                winner -> uses.compute(winner.def(), (def, old) -> count(old, routine, block)));
      }
      List<Impact.Variant> own =
          variants.computeIfAbsent(
              new Named(routine.test(), routine.name()), unseen -> new ArrayList<>());
      if (!differences.isEmpty()) {
        differences.sort(Comparator.comparing(each -> each.unselected().isEmpty()));
        own.add(
            new Impact.Variant(recording.settings().get(routine.setting()).flags(), differences));
      }
    }
    List<Impact.Change> changes =
        variants.entrySet().stream()
            .filter(each -> !each.getValue().isEmpty())
            .map(
                each ->
                    new Impact.Change(each.getKey().test, each.getKey().function, each.getValue()))
            .sorted(
                Comparator.comparing((Impact.Change change) -> !change.isUnselectable())
                    .thenComparing(change -> !change.isCertain()))
            .toList();
    return new Impact(variants.size(), changes, uses);
  }

  private Impact.Uses count(
      Impact.@Nullable Uses old, Recording.Routine routine, Recording.Block block) {
    Set<String> tests = old == null ? new TreeSet<>() : old.tests();
    tests.add(routine.test());
    return old == null
            || (!block.nodes().isEmpty() && block.nodes().size() < old.block().nodes().size())
        ? new Impact.Uses(
            old == null ? 1 : old.count() + 1,
            tests,
            recording.settings().get(routine.setting()),
            routine,
            block)
        : new Impact.Uses(old.count() + 1, tests, old.setting(), old.routine(), old.block());
  }

  /** What one replay works out once for all of its blocks. */
  private final class Pass {
    private final Target target;
    private final CppFacts cpp;
    private final Monitor monitor;
    private final Rivals rivals;
    private final DumpedDags dags;
    private final CheckNames names = new CheckNames();
    private final Map<List<?>, SubtargetFacts> subtargets = new HashMap<>();

    Pass(PatternSet patterns, CppFacts cpp, Monitor monitor) {
      this.cpp = cpp;
      this.monitor = monitor;
      target = patterns.target();
      rivals = new Rivals(patterns, monitor);
      if (lastRivals != null) {
        rivals.inherit(lastRivals);
      }
      lastRivals = rivals;
      dags = new DumpedDags(target);
    }

    /** Brings all results up to date. Another core reads the DAGs a little ahead. */
    void run() {
      Deque<Job> ahead = new ArrayDeque<>();
      for (Recording.Routine routine : recording.routines()) {
        for (Recording.Block block : routine.blocks()) {
          monitor.checkCancelled();
          if (isOutdated(block)) {
            ahead.add(start(routine, block));
          }
          if (ahead.size() > MOST_AHEAD) {
            finish(ahead.remove());
          }
        }
      }
      ahead.forEach(this::finish);
    }

    private boolean isOutdated(Recording.Block block) {
      BlockReplay.Result result = results.get(block);
      return result == null
          || !result.read().entrySet().stream()
              .allMatch(root -> rivals.stillHas(root.getKey(), root.getValue()));
    }

    private Job start(Recording.Routine routine, Recording.Block block) {
      SubtargetFacts subtarget =
          subtargets.computeIfAbsent(
              List.of(routine.setting(), routine.facts()),
              unseen ->
                  new SubtargetFacts(
                      recording.settings().get(routine.setting()), routine.facts(), target, cpp));
      Task<List<Node>> dag =
          Workers.start(
              () ->
                  block.nodes().isEmpty()
                      ? List.of()
                      : dags.link(block.nodes(), subtarget.backend()).nodes());
      return new Job(block, subtarget, dag);
    }

    private void finish(Job job) {
      monitor.checkCancelled();
      Evidence evidence = new Evidence(job.subtarget, names, recording.foldsAsModelled());
      results.put(
          job.block,
          new BlockReplay(recording, job.block, job.dag.join(), rivals, evidence, handledByCpp)
              .run());
      replayed++;
    }
  }
}
