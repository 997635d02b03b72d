package dev.tdlens.compiler.isel.run;

import dev.tdlens.compiler.dag.Stage.Change;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.run.dump.Dump;
import dev.tdlens.compiler.isel.run.dump.DumpChoice;
import dev.tdlens.compiler.isel.run.dump.DumpStage;
import dev.tdlens.compiler.isel.run.emit.Emitter;
import dev.tdlens.compiler.isel.run.emit.MachineBlock;
import dev.tdlens.compiler.isel.run.emit.TwoAddress;
import dev.tdlens.compiler.isel.run.select.CppChecks;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Fault;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.isel.run.trace.LoggedBlock;
import dev.tdlens.compiler.isel.run.trace.LoggedSelection;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the run of a block whose log shows its selection. Nothing is assumed in such a run. */
record LoggedRuns(MatcherTable table, RunSetting setting) {
  /** None if the text does not show the selection of the block that is meant, or by this table. */
  Optional<Run> of(Request request, List<Def> patterns) {
    Dump dump = Dump.read(request.text());
    SelectionLog log = SelectionLog.resolve(request.text(), table);
    return blockOf(request.choice(), dump, log)
        .filter(block -> !log.hasStrays())
        .map(block -> of(block, notesOn(block.entered(), dump), patterns));
  }

  /** Names the block of a stage, if the dump does. */
  static List<Change> notesOn(DumpStage stage, Dump dump) {
    String place = DumpChoice.describe(stage, dump);
    return place.isEmpty() ? List.of() : List.of(new Change(place, null));
  }

  /**
   * The block in which llc stopped, or else the first that it selected; none if the log has none.
   */
  private static Optional<LoggedBlock> blockOf(DumpChoice choice, Dump dump, SelectionLog log) {
    Dump chosen = choice.of(dump);
    Set<Integer> headings =
        chosen.stages().stream().map(DumpStage::line).collect(Collectors.toSet());
    List<LoggedBlock> blocks =
        LoggedBlock.allIn(dump, log).stream()
            .filter(
                block ->
                    block.turns().stream().anyMatch(turn -> !turn.matches().isEmpty())
                        || block.selected().isPresent())
            .filter(block -> !block.turns().isEmpty() && headings.contains(block.entered().line()))
            .toList();
    Optional<LoggedBlock> stopped = blocks.stream().filter(LoggedRuns::stops).findFirst();
    boolean stopsElsewhere =
        chosen
            .mostTelling()
            .filter(stage -> stage.pass() == DumpStage.Pass.CANNOT_SELECT)
            .isPresent();
    return stopped.or(() -> blocks.stream().filter(block -> !stopsElsewhere).findFirst());
  }

  private static boolean stops(LoggedBlock block) {
    return block.turns().stream()
        .flatMap(turn -> turn.matches().stream())
        .anyMatch(match -> match.winner() == null);
  }

  private Run of(LoggedBlock block, List<Change> notes, List<Def> patterns) {
    CppChecks backend = setting.newBackend();
    DagSelection selection = new LoggedSelection(table, backend, setting::newBackend).of(block);
    MachineBlock emitted =
        block.selected().isPresent()
            ? Emitter.emit(selection.after().copy(), table.patterns(), backend.mode())
            : null;
    List<Fault> faults =
        selection.matches().stream()
            .filter(Match::isUnselected)
            .map(
                match ->
                    new Fault(
                        Fault.Kind.UNSELECTED,
                        "llc stopped with \"Cannot select\" at `" + match.node() + "`.",
                        null))
            .toList();
    List<Change> all = new ArrayList<>(notes);
    all.add(
        new Change(
            "The run follows the log, which decides every check. To try other features or assumptions, give the DAG without the selector's lines.",
            null));
    if (emitted == null && faults.isEmpty()) {
      all.add(new Change("The log ends before the selected DAG.", null));
    }
    Headlines headlines = new Headlines(List.of(), selection, table, setting::newBackend);
    List<String> opcodes = emitted != null ? Run.opcodesOf(emitted) : Headlines.builtIn(selection);
    return new Run(
        patterns.isEmpty() ? headlines.of(opcodes) : headlines.about(patterns),
        setting.features(),
        List.of(),
        selection,
        emitted,
        emitted == null ? null : TwoAddress.run(emitted),
        faults,
        List.of(),
        List.copyOf(all));
  }
}
