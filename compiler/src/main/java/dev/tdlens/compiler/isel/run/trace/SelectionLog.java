package dev.tdlens.compiler.isel.run.trace;

import dev.tdlens.compiler.dag.OpcodeWords;
import dev.tdlens.compiler.isel.matcher.BuildStep;
import dev.tdlens.compiler.isel.matcher.CheckStep;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.matcher.Step;
import dev.tdlens.compiler.isel.run.select.Selector;
import dev.tdlens.compiler.machine.Target;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of an {@code llc -debug-only=isel} log that concern matching, each with its row.
 *
 * @param blocks by the numbers of the lines that name them
 * @param byCpp the numbers of the lines that start on a node which the backend's C++ selects
 */
public record SelectionLog(
    List<Event> events, NavigableMap<Integer, Block> blocks, Set<Integer> byCpp) {
  private static final Pattern OPERATION = Pattern.compile(" = (\\w+(?:::\\w+)?)");
  private static final Pattern BLOCK =
      Pattern.compile("(?:DAG|selection begins): (%bb\\.\\d+|BB#\\d+)(?: '(?:(.*):)?([^:]*)')?");

  /** What a line reports. */
  public enum Kind {
    START("Starting selection on root node|ISEL: Starting pattern match on root node"),
    SKIPPED("Skipped scope entry .*?at index (\\d{1,9})"),
    FAILED("Match failed at index (\\d{1,9})"),
    CONTINUED("(?:Continuing at|Initial Opcode index to|Switch\\S* from \\d+ to) (\\d{1,9})"),
    BUILT("(?:Morphed|Created) node:"),
    SELECTED("Match complete!"),
    UNSELECTED("Cannot select:");

    @SuppressWarnings("ImmutableEnumChecker") // A compiled pattern never changes.
    private final Pattern shape;

    Kind(String shape) {
      this.shape = Pattern.compile(shape);
    }
  }

  /**
   * One line of the log.
   *
   * @param line its number, from 1
   * @param row the row that it names; for a completed match, the winner's last row
   * @param stray whether it names an index, or ends a match, that this table cannot have led to
   */
  public record Event(int line, String text, Kind kind, @Nullable Row row, boolean stray) {
    /** For the start of a node's turn, the node's line in a dump. */
    public String node() {
      return text.substring(text.indexOf(':', text.indexOf("root node")) + 1).strip();
    }

    /** What its row means at this point of the match; empty without a row. */
    public String meaning() {
      if (row == null) {
        return "";
      }
      return kind == Kind.FAILED || kind == Kind.SKIPPED ? row.failure() : row.explanation();
    }
  }

  /** A basic block of a function. Either name is empty if the log does not tell it. */
  public record Block(String function, String name) {}

  public static SelectionLog resolve(String log, MatcherTable table) {
    List<Event> events = new ArrayList<>();
    List<String> lines = log.lines().toList();
    OpcodeWords words = new OpcodeWords(table.patterns().target());
    NavigableMap<Integer, Block> blocks = new TreeMap<>();
    Row position = null;
    for (int i = 0; i < lines.size(); i++) {
      Event event = read(i + 1, lines.get(i).strip(), table, position);
      if (event == null) {
        noteBlock(i + 1, lines.get(i), blocks);
        continue;
      }
      boolean contradicted =
          event.kind() == Kind.SELECTED
              && !events.isEmpty()
              && contradicts(events.get(events.size() - 1), event.row());
      events.add(contradicted ? new Event(event.line, event.text, event.kind, null, true) : event);
      position =
          event.kind() == Kind.START
              ? firstRow(event.text(), table, words)
              : positionAfter(event, position);
    }
    return new SelectionLog(
        List.copyOf(events), blocks, turnsOfCpp(events, table.patterns().target(), words));
  }

  /** The headings of dumps name the function, and the line that starts selection does not. */
  private static void noteBlock(int line, String text, NavigableMap<Integer, Block> blocks) {
    Matcher heading = BLOCK.matcher(text);
    if (heading.find()) {
      String earlier = blocks.isEmpty() ? "" : blocks.lastEntry().getValue().function();
      String name = heading.group(1) + " " + Objects.requireNonNullElse(heading.group(3), "");
      blocks.put(
          line, new Block(Objects.requireNonNullElse(heading.group(2), earlier), name.strip()));
    }
  }

  /** The turns in which the table did not run, on a node that LLVM does not select itself. */
  private static Set<Integer> turnsOfCpp(List<Event> events, Target target, OpcodeWords words) {
    Set<Integer> lines = new HashSet<>();
    for (int i = 0; i + 1 < events.size(); i++) {
      Matcher node = OPERATION.matcher(events.get(i).text());
      if (events.get(i).kind() == Kind.START
          && events.get(i + 1).kind() == Kind.START
          && !events.get(i + 1).text().contains("pattern match")
          && node.find()
          && target.findInstruction(node.group(1)) == null
          && Selector.needsTable(words.opcodeOf(node.group(1)))) {
        lines.add(events.get(i).line());
      }
    }
    return lines;
  }

  /** The block that was being selected at an event. */
  public Optional<Block> blockOf(Event event) {
    return Optional.ofNullable(blocks.floorEntry(event.line())).map(Map.Entry::getValue);
  }

  /** The events of one function alone. */
  public SelectionLog in(String function) {
    return new SelectionLog(
        events.stream()
            .filter(
                event ->
                    blockOf(event).filter(block -> block.function.equals(function)).isPresent())
            .toList(),
        blocks,
        byCpp);
  }

  /** Whether the log must come from another table. */
  public boolean hasStrays() {
    return events.stream().anyMatch(Event::stray);
  }

  private static @Nullable Event read(
      int line, String text, MatcherTable table, @Nullable Row position) {
    for (Kind kind : Kind.values()) {
      Matcher match = kind.shape.matcher(text);
      if (!match.find()) {
        continue;
      }
      if (match.groupCount() == 0) {
        Row row = kind == Kind.SELECTED && position != null ? winnerFrom(position) : null;
        return new Event(line, text, kind, row, false);
      }
      int offset = Integer.parseInt(match.group(1));
      Row row = table.rowAt(offset).filter(found -> found.offset() == offset).orElse(null);
      return new Event(line, text, kind, row, row == null);
    }
    return null;
  }

  /**
   * For the first node that it selects, llc does not log which case of the outer switch it takes.
   */
  private static @Nullable Row firstRow(String start, MatcherTable table, OpcodeWords words) {
    Matcher node = OPERATION.matcher(start);
    if (table.entryCount() == 0 || !node.find()) {
      return null;
    }
    Row row = table.row(0);
    if (!(row.step() instanceof Step.Case first && first.test() instanceof CheckStep.HasOpcode)) {
      return row;
    }
    Opcode opcode = words.opcodeOf(node.group(1));
    for (; row.step() instanceof Step.Case each; row = row.afterBranch()) {
      if (each.test() instanceof CheckStep.HasOpcode test && test.operator().opcode() == opcode) {
        return row.next();
      }
    }
    return null;
  }

  /** Whether llc morphed the node into another instruction than the entry does. */
  private static boolean contradicts(Event built, @Nullable Row winner) {
    Matcher node = OPERATION.matcher(built.text());
    return winner != null
        && built.text().contains("Morphed node:")
        && node.find()
        && !(winner.step() instanceof BuildStep.Machine made
            && made.shape().instruction().name().equals(node.group(1)));
  }

  private static @Nullable Row positionAfter(Event event, @Nullable Row before) {
    Row row = event.row();
    return switch (event.kind()) {
      case CONTINUED -> row;
      case SKIPPED -> row == null ? null : row.branch().map(Row::afterBranch).orElse(null);
      case BUILT -> before;
      default -> null;
    };
  }

  /** Every failure and every switch is logged, so after the last the match ran straight on. */
  private static @Nullable Row winnerFrom(Row position) {
    for (Row row = position; ; row = row.next()) {
      Step step = row.step();
      if (step instanceof BuildStep.Final) {
        return row;
      } else if (step instanceof Step.End || step instanceof Step.Case) {
        return null;
      }
    }
  }
}
