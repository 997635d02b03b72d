package dev.tdlens.compiler.isel.run.trace;

import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.run.dump.Dump;
import dev.tdlens.compiler.isel.run.dump.DumpStage;
import dev.tdlens.compiler.isel.run.dump.SeenNodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The selection of one basic block, as a log shows it.
 *
 * @param entered the DAG as it entered selection
 * @param turns the nodes in the order in which {@code llc} took them
 * @param selected the DAG afterwards, unless the log ends before that
 */
public record LoggedBlock(
    String function,
    String label,
    DumpStage entered,
    List<Turn> turns,
    Optional<DumpStage> selected) {
  /**
   * One node's turn.
   *
   * @param node its line at that moment
   * @param matches the runs of the table. There is none if the backend's C++ selected the node or
   *     it needs no selection, and there may be several if the C++ made new nodes and had those
   *     matched
   */
  public record Turn(String node, List<LoggedMatch> matches) {}

  /** The blocks of a log that reached selection. The events must be those of the same text. */
  public static List<LoggedBlock> allIn(Dump dump, SelectionLog log) {
    NavigableMap<Integer, SelectionLog.Event> events = new TreeMap<>();
    log.events().forEach(event -> events.put(event.line(), event));
    NavigableSet<Integer> headings = new TreeSet<>(Set.of(Integer.MAX_VALUE));
    dump.stages().stream()
        .filter(stage -> stage.pass() != DumpStage.Pass.CANNOT_SELECT)
        .forEach(stage -> headings.add(stage.line()));
    List<LoggedBlock> blocks = new ArrayList<>();
    for (Dump.Function function : dump.functions()) {
      for (Dump.Block block : function.blocks()) {
        stage(block, DumpStage.Pass.OPTIMIZED_LEGALIZED)
            .ifPresent(
                entered -> {
                  int end = Objects.requireNonNull(headings.higher(entered.line()));
                  blocks.add(
                      new LoggedBlock(
                          function.name(),
                          block.label(),
                          entered,
                          turnsOf(events.subMap(entered.line(), end).values()),
                          stage(block, DumpStage.Pass.SELECTED)));
                });
      }
    }
    return blocks;
  }

  private static Optional<DumpStage> stage(Dump.Block block, DumpStage.Pass pass) {
    return block.stages().stream().filter(stage -> stage.pass() == pass).findFirst();
  }

  private static List<Turn> turnsOf(Collection<SelectionLog.Event> events) {
    List<Turn> turns = new ArrayList<>();
    Set<Integer> failed = new HashSet<>();
    List<String> built = new ArrayList<>();
    for (SelectionLog.Event event : events) {
      Row row = event.row();
      switch (event.kind()) {
        case START -> turns.add(new Turn(event.node(), new ArrayList<>()));
        case SKIPPED, FAILED -> {
          if (row != null && LoggedMatch.isCheck(row.step())) {
            failed.add(row.index());
          }
        }
        case BUILT -> built.add(event.text());
        case SELECTED, UNSELECTED -> {
          if (!turns.isEmpty()) {
            LoggedMatch match = new LoggedMatch(Set.copyOf(failed), row, List.copyOf(built));
            turns.get(turns.size() - 1).matches.add(match);
          }
          failed.clear();
          built.clear();
        }
        default -> {}
      }
    }
    return turns;
  }

  /** The lines of the DAG that the table saw, which the backend's C++ may have changed first. */
  public List<String> nodes() {
    return SeenNodes.of(entered.nodes(), turns.stream().map(Turn::node).toList());
  }
}
