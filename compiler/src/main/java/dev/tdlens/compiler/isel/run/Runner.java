package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.dag.Assumptions;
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
import dev.tdlens.compiler.isel.run.select.Replacement;
import dev.tdlens.compiler.isel.run.select.SelectionListener;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs DAGs through a backend's instruction selection. Any thread may use it, and every method that
 * runs something ends with a {@code CancellationException} once the monitor cancels.
 */
public final class Runner {
  /** More than any basic block whose story a person would read. */
  private static final int MAX_NODES = 2000;

  /** A DAG that is ready for selection, with what was assumed on the way there. */
  private record Prepared(
      Dag dag,
      List<Stage> stages,
      RunSetting setting,
      List<Assumptions.Assumption> assumed,
      List<Change> notes) {}

  private record Settled(RunSetting setting, List<PatternEntry> winners) {}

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
    return run(request, null);
  }

  /** The same, with a headline that tells how a pattern fares. */
  public Run run(Request request, @Nullable Def pattern) {
    Prepared input = prepare(request);
    RunSetting setting = settle(input).setting();
    CppChecks backend = setting.newBackend();
    input
        .assumed()
        .forEach(made -> backend.assumptions().assume(made.name(), made.value(), made::reason));
    DagSelection selection =
        Narration.of(input.dag(), table, backend, setting::newBackend, monitor);
    List<Change> notes = new ArrayList<>(input.notes());
    noteHandWrittenSelection(selection, notes);
    int mode = backend.mode();
    MachineBlock emitted =
        selection.isComplete() ? Emitter.emit(input.dag(), table.patterns(), mode) : null;
    Headlines headlines = new Headlines(input.stages(), selection, table, setting::newBackend);
    return new Run(
        pattern == null ? headlines.of(Run.opcodesOf(emitted)) : headlines.of(pattern),
        setting.features(),
        input.stages(),
        selection,
        emitted,
        emitted == null ? null : TwoAddress.run(emitted),
        Verifier.verify(selection, emitted, target, mode),
        backend.assumptions().made(),
        List.copyOf(notes));
  }

  /** A DAG, features and assumptions that satisfy a pattern, and on which it wins if it can. */
  public Sample sample(Def pattern) {
    cpp.prepare(monitor);
    return new SampleSearch(this, target, cpp).among(table.patterns().entriesOf(pattern));
  }

  /** The entries that a run would select, users first, without its story. */
  List<PatternEntry> winners(Request request) {
    return settle(prepare(request)).winners();
  }

  /**
   * An opaque complex pattern without which some node has no match is taken to pass on every node,
   * so that the run has one value for each assumption.
   */
  private Settled settle(Prepared input) {
    RunSetting setting = input.setting();
    while (true) {
      CppChecks backend = setting.newBackend();
      List<PatternEntry> winners = new ArrayList<>();
      SelectionListener listener =
          new SelectionListener() {
            @Override
            public void selected(Replacement done) {
              winners.add(done.entry());
            }
          };
      new Selector(table, backend).select(input.dag().copy(), listener, monitor);
      if (backend.needed().equals(setting.needed())) {
        return new Settled(setting, winners);
      }
      setting = setting.needing(backend.needed());
    }
  }

  private Prepared prepare(Request request) {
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
      Expressions.Read read = Expressions.read(expression.get(), table.patterns(), backend.mode());
      return prepare(read, setting.passing(read.tree()));
    }
    return prepare(Dump.read(request.text()), setting, backend);
  }

  private Prepared prepare(Dump dump, RunSetting setting, CppChecks backend) {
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
    read.dag().removeUnreachable();
    List<Stage> stages = level == null ? List.of() : combine(read.dag(), level, backend);
    return new Prepared(read.dag(), stages, setting, backend.assumptions().made(), notes);
  }

  private Prepared prepare(Expressions.Read read, RunSetting setting) {
    CppChecks backend = setting.newBackend();
    Dag dag =
        TreeDag.build(read.tree(), backend, new SampleConstants(cpp, backend, 0, read.constants()))
            .dag();
    dag.removeUnreachable();
    List<Stage> stages = combine(dag, Level.BEFORE_TYPES, backend);
    return new Prepared(dag, stages, setting, backend.assumptions().made(), List.of());
  }

  private List<Stage> combine(Dag dag, Level first, CppChecks backend) {
    return new Combiner(table.patterns(), cpp, backend.subtarget(), monitor).run(dag, first);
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
