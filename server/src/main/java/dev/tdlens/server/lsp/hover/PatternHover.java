package dev.tdlens.server.lsp.hover;

import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.reach.DeadEntries;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.Sample;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.lsp.display.Excerpts;
import dev.tdlens.server.lsp.panel.Backends;
import dev.tdlens.server.lsp.protocol.Markup;
import dev.tdlens.server.lsp.session.Results;
import dev.tdlens.server.lsp.session.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes what some defs select. However many entries they have, one is shown in full and a few more
 * get a line each.
 */
public record PatternHover(Snapshot snapshot, Markup out) {
  private static final int ROWS = 14;
  private static final int OTHERS = 4;
  private static final int WIDTH = 400;

  /** Drops the braces that LLVM's notation puts around a type that is the same in every mode. */
  static String plainTypes(String printed) {
    return printed.replaceAll("\\{ (?:\\*|m\\d+):\\[(\\w+)] }", "$1");
  }

  boolean hasEntries(List<Def> defs) {
    return !snapshot.entriesOf(defs).isEmpty();
  }

  /** The type of the innermost node of a pattern that holds a place. */
  void typesAt(Location name, List<Def> defs) {
    InferredTypes.of(defs, snapshot).entrySet().stream()
        .filter(node -> node.getKey().contains(name))
        .min(Comparator.comparingInt(node -> node.getKey().end() - node.getKey().start()))
        .ifPresent(
            node -> out.titled("Type", Excerpts.shorten(String.join(" or ", node.getValue()))));
  }

  /** Returns whether there was anything to write. */
  boolean write(List<Def> defs) {
    List<PatternEntry> entries = snapshot.entriesOf(defs);
    if (entries.isEmpty()) {
      return false;
    }
    Optional<MatcherTable> table = snapshot.results().flatMap(Results::table);
    PatternEntry first = table.isPresent() ? Backends.typical(entries, snapshot) : entries.get(0);
    out.titled("Pattern", summary(first, entries.size()));
    out.tablegen(tree(first.source()) + "\n  -> " + tree(first.result()));
    deadEntries(entries);
    if (table.isEmpty()) {
      out.text(
          "The matcher table is still being built. Hover again for its rows and a sample run.");
      return true;
    }
    rows(first, table.get());
    sample(first);
    if (entries.size() > 1) {
      out.titled("Other entries", "");
      Stream<String> lines =
          entries.stream().filter(entry -> entry != first).map(entry -> brief(entry, table.get()));
      out.code("", Excerpts.lines(lines, entries.size() - 1, OTHERS));
    }
    return true;
  }

  /** A rule speaks only when every entry is dead, so the others are told of here. */
  private void deadEntries(List<PatternEntry> entries) {
    Optional<DeadEntries> all = snapshot.results().flatMap(last -> last.analysis().dead());
    List<DeadEntry> dead =
        entries.stream().flatMap(entry -> all.flatMap(known -> known.of(entry)).stream()).toList();
    if (!dead.isEmpty()) {
      DeadEntry first = dead.get(0);
      String by = all.get().selectors().qualifier();
      String title =
          entries.size() == 1
              ? "Never selected" + by + ":"
              : dead.size() + " of " + entries.size() + " entries are never selected" + by + ".";
      String which =
          entries.size() == 1
              ? ""
              : "For " + Excerpts.shorten(first.entry().source().toString()) + ", ";
      out.titled(title, which + Excerpts.shorten(first.describe(), WIDTH) + ".");
    }
  }

  private String summary(PatternEntry entry, int count) {
    List<String> parts = new ArrayList<>();
    if (count > 1) {
      parts.add("1 of " + count + " entries");
    }
    parts.add("complexity " + entry.priority().complexity());
    if (!entry.predicates().isEmpty()) {
      parts.add(
          "needs "
              + entry.predicates().stream().map(Def::name).collect(Collectors.joining(" and ")));
    }
    return "(" + String.join(", ", parts) + ")";
  }

  private static String tree(PatternNode root) {
    return Excerpts.shorten(root.withTypes(), WIDTH);
  }

  private void rows(PatternEntry entry, MatcherTable table) {
    List<Row> ends = table.endsOf(entry);
    if (ends.isEmpty()) {
      out.text("It has no rows of its own: an earlier pattern has exactly the same.");
      return;
    }
    out.titled("Table rows", "(in the encoding of " + table.encoding() + ")");
    if (snapshot.results().orElseThrow().analysis().mayLackEntries()) {
      out.text("The table may lack entries, so its offsets cannot be trusted.");
    }
    out.code(
        "cpp",
        String.join("\n", elide(ends.get(0).path().stream().map(PatternHover::line).toList())));
  }

  /** Keeps the start and the end of a long listing. */
  private static List<String> elide(List<String> lines) {
    List<String> kept = new ArrayList<>(lines);
    if (lines.size() > ROWS + 1) {
      kept.subList(ROWS / 3, ROWS / 3 + lines.size() - ROWS).clear();
      kept.add(ROWS / 3, "// " + (lines.size() - ROWS) + " more");
    }
    return kept;
  }

  private void sample(PatternEntry entry) {
    Sample sample = Backends.runner(snapshot).sample(entry);
    if (!(sample instanceof Sample.Selected selected)) {
      out.titled("No sample run:", ((Sample.Unavailable) sample).reason() + ".");
      return;
    }
    Run run = selected.run();
    String features = run.features().isEmpty() ? "" : " with +" + String.join(",+", run.features());
    out.titled("Sample run" + features + ":", verdict(selected));
    List<String> lines = new ArrayList<>(run.input().dump());
    lines.add(
        "// selects "
            + (run.opcodes().isEmpty() ? "no instruction" : String.join(", ", run.opcodes())));
    out.code("", String.join("\n", elide(lines)));
    selected.rewrites().stream()
        .limit(1)
        .forEach(change -> out.text("Before selection: " + change.description()));
    run.faults().stream().limit(2).forEach(fault -> out.titled("Fault:", fault.message()));
  }

  private String verdict(Sample.Selected sample) {
    PatternEntry winner = sample.winner();
    String name = winner.def().hasOwnName() ? winner.def().name() : DeadEntry.nameOf(winner);
    if (sample.selectsItself()) {
      return "the winner is this pattern" + (winner.def().hasOwnName() ? ", " + name : "") + ".";
    }
    String place =
        snapshot.now(winner.def().span()).map(at -> " at " + Excerpts.place(at)).orElse("");
    return ("the winner is " + name + place + ", not this pattern. " + sample.defeat()).strip();
  }

  private static String line(Row row) {
    String comment = row.comment().isEmpty() ? "" : " // " + row.comment();
    return "/*" + row.offset() + "*/ " + Excerpts.shorten(row.code() + comment);
  }

  private static String brief(PatternEntry entry, MatcherTable table) {
    String offset =
        table.endsOf(entry).stream().findFirst().map(row -> "/*" + row.offset() + "*/ ").orElse("");
    return offset + Excerpts.shorten(entry.toString(), 100);
  }
}
