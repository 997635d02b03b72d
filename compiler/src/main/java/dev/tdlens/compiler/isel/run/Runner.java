package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.dag.Stage.Change;
import dev.tdlens.compiler.diagnostic.Monitor;
import dev.tdlens.compiler.diagnostic.Spelling;
import dev.tdlens.compiler.isel.fold.Combiner;
import dev.tdlens.compiler.isel.fold.Level;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.run.dump.Dump;
import dev.tdlens.compiler.isel.run.dump.DumpStage;
import dev.tdlens.compiler.isel.run.dump.DumpedDags;
import dev.tdlens.compiler.isel.run.emit.Emitter;
import dev.tdlens.compiler.isel.run.emit.MachineBlock;
import dev.tdlens.compiler.isel.run.emit.TwoAddress;
import dev.tdlens.compiler.isel.run.emit.Verifier;
import dev.tdlens.compiler.isel.run.input.Expressions;
import dev.tdlens.compiler.isel.run.input.InputException;
import dev.tdlens.compiler.isel.run.input.SampleConstants;
import dev.tdlens.compiler.isel.run.input.TreeDag;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.select.Narration;
import dev.tdlens.compiler.isel.run.select.NearMisses;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Runs DAGs through a backend's instruction selection. Any thread may use it, and every method that
 * runs something ends with a {@code CancellationException} once the monitor cancels.
 */
public final class Runner {
  /** More than any basic block whose story a person would read. */
  private static final int MAX_NODES = 2000;

  private final MatcherTable table;
  private final CppFacts cpp;
  private final Target target;
  private final Monitor monitor;

  public Runner(MatcherTable table, CppFacts cpp, Monitor monitor) {
    this.monitor = monitor;
    this.table = table;
    this.cpp = cpp;
    target = table.patterns().target();
  }

  /** The names that a request's features may have, sorted. */
  public List<String> featureNames() {
    return target.features().stream()
        .map(Feature::name)
        .filter(name -> !name.isEmpty())
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Takes a DAG through every stage.
   *
   * @throws InputException if the DAG cannot be read, or a feature does not exist
   */
  public Run run(Request request) {
    cpp.prepare(monitor);
    RunSetting setting = new RunSetting(target, cpp, request.features(), request.assumed());
    CppChecks backend = setting.newBackend();
    List<String> unknowns = backend.subtarget().unknownFeatures();
    if (!unknowns.isEmpty()) {
      String unknown = unknowns.get(0);
      throw new InputException(
          "the target has no feature '" + unknown + "'." + Spelling.hint(unknown, featureNames()));
    }
    Optional<String> expression =
        request.syntax() == Request.Syntax.EXPRESSION
            ? Optional.of(request.text())
            : DumpedDags.unselectableIntrinsic(request.text(), target);
    if (expression.isPresent()) {
      PatternNode tree = Expressions.read(expression.get(), table.patterns(), backend.mode());
      return run(tree, setting.passing(tree));
    }
    return run(Dump.read(request.text()), setting, backend);
  }

  private Run run(Dump dump, RunSetting setting, CppChecks backend) {
    DumpStage stage =
        dump.mostTelling()
            .orElseThrow(
                () -> new InputException("the dump has no line like 't3: i32 = add t1, t2'."));
    if (stage.nodes().size() > MAX_NODES) {
      throw new InputException(
          "the DAG has " + stage.nodes().size() + " nodes; the limit is " + MAX_NODES + ".");
    }
    DumpedDags.Read read = new DumpedDags(target).read(stage, backend);
    List<Change> notes = new ArrayList<>();
    read.notes().forEach(note -> notes.add(new Change(note, null)));
    int count = dump.stages().size();
    if (count > 1) {
      String place = stage.heading().isEmpty() ? "its start" : stage.heading();
      notes.add(
          new Change("Of " + count + " DAGs in the text, this is the one at: " + place, null));
    }
    Level level = stage.pass().nextCombine();
    List<Stage> preparation = level == null ? List.of() : prepare(read.dag(), level, backend);
    return finish(read.dag(), preparation, setting, backend, notes);
  }

  private Run run(PatternNode tree, RunSetting setting) {
    CppChecks backend = setting.newBackend();
    Dag dag = TreeDag.build(tree, backend, new SampleConstants(cpp, backend, 0)).dag();
    List<Stage> preparation = prepare(dag, Level.BEFORE_TYPES, backend);
    return finish(dag, preparation, setting, backend, new ArrayList<>());
  }

  /** Selects a DAG built from a pattern's source, with constants and features that satisfy it. */
  public Sample sample(PatternEntry entry) {
    cpp.prepare(monitor);
    if (SampleSearch.settingFor(entry, target, cpp).isEmpty()) {
      return new Sample.Unavailable("no subtarget satisfies its predicates");
    }
    SampleSearch.Found found = SampleSearch.search(entry, cpp, table, monitor);
    if (found == null) {
      return new Sample.Unavailable("no DAG was found that passes its checks");
    }
    Dag dag = found.root().dag();
    dag.removeUnreachable();
    List<Change> rewrites = new ArrayList<>();
    for (Stage stage : prepare(dag.copy(), Level.BEFORE_TYPES, found.setting().newBackend())) {
      if (stage.changedDag()) {
        rewrites.addAll(stage.changes());
      }
    }
    String defeat = found.winner().def().equals(entry.def()) ? "" : whyItLoses(entry, found);
    List<Change> notes = new ArrayList<>();
    if (!defeat.isEmpty()) {
      notes.add(new Change(defeat, null));
    }
    Run run = finish(dag, List.of(), found.setting(), found.setting().newBackend(), notes);
    return new Sample.Selected(entry, found.winner(), defeat, run, List.copyOf(rewrites));
  }

  private String whyItLoses(PatternEntry entry, SampleSearch.Found found) {
    return NearMisses.of(entry, found.root(), table, found.setting().newBackend())
        .map(
            miss ->
                "The pattern fails on its own sample at %d: %s."
                    .formatted(miss.check().offset(), miss.describe()))
        .orElseGet(() -> "The winner is tried first: " + found.winner().whyBefore(entry) + ".");
  }

  /**
   * The entry that shows a pattern best: the first whose sample selects the pattern, else the first
   * with a sample, else the first. None if the def has no entries.
   */
  public Optional<PatternEntry> bestEntry(Def pattern) {
    List<PatternEntry> entries = table.patterns().entriesOf(pattern);
    Optional<PatternEntry> matched = Optional.empty();
    for (PatternEntry entry : entries) {
      Optional<PatternEntry> winner = sampleWinner(entry);
      if (winner.isPresent() && winner.get().def().equals(pattern)) {
        return Optional.of(entry);
      }
      matched = matched.or(() -> winner.map(other -> entry));
    }
    return matched.or(() -> entries.stream().findFirst());
  }

  /** The winner of {@link #sample}, without the run: cheap enough for every entry of a target. */
  public Optional<PatternEntry> sampleWinner(PatternEntry entry) {
    return Optional.ofNullable(SampleSearch.search(entry, cpp, table, monitor))
        .map(SampleSearch.Found::winner);
  }

  private List<Stage> prepare(Dag dag, Level first, CppChecks backend) {
    dag.removeUnreachable();
    return new Combiner(table.patterns(), cpp, backend.subtarget(), monitor).run(dag, first);
  }

  private Run finish(
      Dag dag, List<Stage> preparation, RunSetting setting, CppChecks backend, List<Change> notes) {
    DagSelection selection = Narration.of(dag, table, backend, setting::newBackend, monitor);
    noteHandWrittenSelection(selection, notes);
    int mode = backend.mode();
    MachineBlock emitted =
        selection.isComplete() ? Emitter.emit(dag, table.patterns(), mode) : null;
    return new Run(
        setting.features(),
        preparation,
        selection,
        emitted,
        emitted == null ? null : TwoAddress.run(emitted),
        Verifier.verify(selection, emitted, target, mode),
        backend.assumptions().made(),
        List.copyOf(notes));
  }

  private void noteHandWrittenSelection(DagSelection selection, List<Change> notes) {
    Set<Integer> matched =
        selection.matches().stream().map(Match::nodeId).collect(Collectors.toSet());
    selection.before().nodes().stream()
        .filter(node -> matched.contains(node.id()))
        .map(Node::opcode)
        .distinct()
        .forEach(
            opcode ->
                cpp.selectCase(opcode)
                    .ifPresent(
                        span ->
                            notes.add(
                                new Change(
                                    "Select() has a case for "
                                        + opcode.enumerator(target.release())
                                        + ", which may act before the table does.",
                                    span))));
  }
}
