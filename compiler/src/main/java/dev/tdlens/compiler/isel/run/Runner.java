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
import dev.tdlens.compiler.isel.run.dump.DumpChoice;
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
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.machine.Feature;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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

  private record Settled(
      RunSetting setting, List<PatternEntry> winners, @Nullable PatternEntry atRoot) {}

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
    return run(request, List.of());
  }

  /** The same, with a headline that tells how a pattern fares, or the best of its copies. */
  public Run run(Request request, List<Def> patterns) {
    if (request.syntax() == Request.Syntax.DUMP) {
      Optional<Run> logged = new LoggedRuns(table, settingOf(request)).of(request, patterns);
      if (logged.isPresent()) {
        return logged.get();
      }
    }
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
        patterns.isEmpty() ? headlines.of(Run.opcodesOf(emitted)) : headlines.about(patterns),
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

  public Target target() {
    return target;
  }

  /** A request in which a pattern's opaque checks pass, if it does not win without that. */
  public Request favouring(Def pattern, Request request) {
    if (winners(request).stream().anyMatch(winner -> winner.def().equals(pattern))) {
      return request;
    }
    RunSetting setting = settingOf(request);
    for (PatternEntry entry : table.patterns().entriesOf(pattern)) {
      setting = setting.passingAll(entry.source());
    }
    return new Request(
        request.syntax(),
        request.text(),
        request.features(),
        new TreeMap<>(setting.assumed()),
        request.pointerBits(),
        request.choice());
  }

  /** The entry that a run selects first, for the root of its DAG; none if nothing matches that. */
  public Optional<PatternEntry> winnerAtRoot(Request request) {
    return Optional.ofNullable(settle(prepare(request)).atRoot());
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
      List<Optional<PatternEntry>> outcomes = new ArrayList<>();
      SelectionListener listener =
          new SelectionListener() {
            @Override
            public void selected(Replacement done) {
              outcomes.add(Optional.of(done.entry()));
            }

            @Override
            public void unselected(Node node) {
              outcomes.add(Optional.empty());
            }
          };
      new Selector(table, backend).select(input.dag().copy(), listener, monitor);
      if (backend.needed().equals(setting.needed())) {
        return new Settled(
            setting,
            outcomes.stream().flatMap(Optional::stream).toList(),
            outcomes.isEmpty() ? null : outcomes.get(0).orElse(null));
      }
      setting = setting.needing(backend.needed());
    }
  }

  private RunSetting settingOf(Request request) {
    cpp.prepare(monitor);
    RunSetting setting =
        new RunSetting(
            target, cpp, request.features(), request.assumed(), Set.of(), request.pointerBits());
    List<String> unknowns = setting.newBackend().subtarget().unknownFeatures();
    if (!unknowns.isEmpty()) {
      String unknown = unknowns.get(0);
      throw new InputException(
          "the target has no feature '" + unknown + "'." + Spelling.hint(unknown, featureNames()));
    }
    return setting;
  }

  private Prepared prepare(Request request) {
    RunSetting setting = settingOf(request);
    CppChecks backend = setting.newBackend();
    Optional<String> expression =
        request.syntax() == Request.Syntax.EXPRESSION
            ? Optional.of(request.text())
            : DumpedDags.unselectableIntrinsic(request.text(), target)
                .filter(call -> request.choice().equals(DumpChoice.ANY));
    if (expression.isPresent()) {
      Expressions.Read read = Expressions.read(expression.get(), table.patterns(), backend.mode());
      return prepare(read, setting.passing(read.tree()));
    }
    return prepareDump(request, setting, backend);
  }

  private Prepared prepareDump(Request request, RunSetting setting, CppChecks backend) {
    Dump dump = Dump.read(request.text());
    DumpStage stage =
        request
            .choice()
            .of(dump)
            .mostTelling()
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
    notes.addAll(LoggedRuns.notesOn(stage, dump));
    if (SelectionLog.resolve(request.text(), table).hasStrays()) {
      notes.add(
          new Change(
              "The selector's lines in the log come from another table, so this run is what today's table would do.",
              null));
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
