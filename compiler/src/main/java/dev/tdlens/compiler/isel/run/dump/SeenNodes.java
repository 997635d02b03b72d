package dev.tdlens.compiler.isel.run.dump;

import dev.tdlens.compiler.dag.Node;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Puts together the DAG that the matcher saw. A log prints the DAG before the backend's C++
 * prepares it for selection, and each node again when its turn comes. A node that the C++ made and
 * a pattern then absorbed is never printed, and only its type can be told.
 */
public final class SeenNodes {
  /** The opcode of a node that was never printed. */
  private static final String UNSEEN = "unseen";

  private final Map<String, DumpLine> lines = new LinkedHashMap<>();

  private SeenNodes() {}

  /** The lines of the nodes that had a turn, and of all that they read. Leaves come first. */
  public static List<String> of(List<String> entered, List<String> turns) {
    SeenNodes seen = new SeenNodes();
    parse(entered).forEach(line -> seen.lines.put(line.label(), line));
    Map<String, DumpLine> atTurn = new LinkedHashMap<>();
    parse(turns).forEach(line -> atTurn.putIfAbsent(line.label(), line));
    Map<String, DumpLine> before = Map.copyOf(seen.lines);
    seen.lines.putAll(atTurn);
    for (DumpLine line : atTurn.values()) {
      DumpLine old = before.get(line.label());
      if (old != null) {
        seen.reconcile(old, line, before);
      }
    }
    return seen.reachedFrom(atTurn.keySet()).stream()
        .sorted(Comparator.comparing(line -> !line.operands().isEmpty()))
        .map(DumpLine::toString)
        .toList();
  }

  /** Whether a node stands in for one that the log never printed. */
  public static boolean isUnseen(Node node) {
    return node.is(Opcode.generic(UNSEEN.toUpperCase(Locale.ROOT)));
  }

  private static List<DumpLine> parse(List<String> texts) {
    return texts.stream().flatMap(text -> DumpLine.parse(text).stream()).toList();
  }

  /** The number of the node that a line defines, if it is a line of a debug build. */
  public static OptionalInt numberOf(String line) {
    return DumpLine.parse(line).stream()
        .filter(parsed -> parsed.label().startsWith("t"))
        .mapToInt(parsed -> Integer.parseInt(parsed.label().substring(1)))
        .findFirst();
  }

  /**
   * By its turn, a node may read an instruction, whose results are numbered anew. It gets its old
   * operand back. An operand that was never printed has the type of the one before it.
   */
  private void reconcile(DumpLine old, DumpLine now, Map<String, DumpLine> before) {
    if (!old.opcode().equals(now.opcode()) || old.operands().size() != now.operands().size()) {
      return;
    }
    List<String> operands = new ArrayList<>(now.operands());
    for (int i = 0; i < operands.size(); i++) {
      Matcher reference = DumpLine.REFERENCE.matcher(operands.get(i));
      String type = typeOf(old.operands().get(i), before);
      if (!reference.matches() || type == null || type.equals(typeOf(operands.get(i), lines))) {
        continue;
      }
      if (type.equals("ch")
          || type.equals("glue")
          || (lines.containsKey(reference.group(1)) && typeOf(operands.get(i), lines) == null)) {
        operands.set(i, old.operands().get(i));
      } else if (reference.group(2) == null) {
        lines.computeIfAbsent(
            reference.group(1), label -> new DumpLine(label, List.of(type), UNSEEN, "", List.of()));
      }
    }
    lines.put(
        now.label(), new DumpLine(now.label(), now.types(), now.opcode(), now.detail(), operands));
  }

  private static @Nullable String typeOf(String operand, Map<String, DumpLine> lines) {
    Matcher reference = DumpLine.REFERENCE.matcher(operand);
    if (!reference.matches()) {
      return DumpLine.parseInline(operand).map(leaf -> leaf.types().get(0)).orElse(null);
    }
    DumpLine line = lines.get(reference.group(1));
    int result = reference.group(2) == null ? 0 : Integer.parseInt(reference.group(2));
    return line == null || result >= line.types().size() ? null : line.types().get(result);
  }

  private List<DumpLine> reachedFrom(Set<String> starts) {
    Set<String> reached = new HashSet<>(starts);
    Deque<String> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      DumpLine line = lines.get(pending.pop());
      for (String operand : line == null ? List.<String>of() : line.operands()) {
        Matcher reference = DumpLine.REFERENCE.matcher(operand);
        if (reference.matches() && reached.add(reference.group(1))) {
          pending.push(reference.group(1));
        }
      }
    }
    return lines.values().stream().filter(line -> reached.contains(line.label())).toList();
  }
}
