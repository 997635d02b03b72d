package dev.tdlens.server.lsp.panel;

import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds rows of the matcher table by a place, an opcode, or the words of a pattern. */
public record TableSearch(Snapshot snapshot) {
  private static final int MOST = 10_000;
  private static final Pattern PLACE = Pattern.compile("(.+\\.td):(\\d{1,9})(?::\\d+)?");
  private static final Pattern WORD = Pattern.compile("(?<![$\\w])-?\\w+(?:::\\w+)*");

  /** The indices of the first rows that fit, and how many there are in all. */
  public record Hits(List<Integer> rows, int total) {}

  public Hits find(String query) {
    List<Integer> rows = rowsFor(query.strip()).stream().map(Row::index).toList();
    return new Hits(rows.subList(0, Math.min(rows.size(), MOST)), rows.size());
  }

  /** Whole words count first, so that {@code ADD} does not bring every {@code ADDI} along. */
  private List<Row> rowsFor(String query) {
    Matcher place = PLACE.matcher(query);
    if (place.matches()) {
      int line = Integer.parseInt(place.group(2));
      Program program = Backends.results(snapshot).analysis().program();
      return entries(entry -> Places.isAt(entry, place.group(1), line, program));
    }
    List<String> words = wordsOf(query);
    if (words.isEmpty()) {
      return List.of();
    }
    Predicate<String> whole =
        text -> text.contains(words.get(0)) && wordsOf(text).containsAll(words);
    List<String> parts = words.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList();
    Predicate<String> part =
        text -> parts.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    boolean aboutRows =
        words.stream().anyMatch(word -> word.contains("::") || word.startsWith("OPC_"));
    for (Predicate<String> fits : List.of(whole, part)) {
      List<Row> found = aboutRows ? List.of() : entries(entry -> fits.test(textOf(entry)));
      found = found.isEmpty() ? rows(row -> fits.test(row.code() + " " + row.comment())) : found;
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private static List<String> wordsOf(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** The pattern in its author's words, and the nodes that its fragments stand for. */
  private static String textOf(PatternEntry entry) {
    StringBuilder text = new StringBuilder(entry.def().hasOwnName() ? entry.def().name() : "");
    text.append(' ').append(entry);
    addNodes(entry.source(), text);
    return text.toString();
  }

  private static void addNodes(PatternNode node, StringBuilder text) {
    if (node.symbol() instanceof SdNode operator) {
      text.append(' ').append(operator.name());
    }
    node.children().forEach(child -> addNodes(child, text));
  }

  private List<Row> entries(Predicate<PatternEntry> fits) {
    return rows(row -> row.entry().filter(fits).isPresent());
  }

  private List<Row> rows(Predicate<Row> fits) {
    List<Row> found = new ArrayList<>();
    for (Row row : Backends.table(snapshot).rows()) {
      snapshot.monitor().checkCancelled();
      if (fits.test(row)) {
        found.add(row);
      }
    }
    return found;
  }
}
