package dev.tdlens.server.cli;

import dev.tdlens.compiler.Analysis;
import dev.tdlens.compiler.isel.matcher.MatcherTable;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.reach.DeadEntry;
import dev.tdlens.compiler.render.Places;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code tdlens table}. */
@Command(description = "Print the matcher table, with the offsets of llvm-tblgen -gen-dag-isel.")
public final class TableCommand extends MatcherCommand {
  private static final int PATTERNS_SHOWN = 10;

  /** The part of the table to show. */
  static final class Part {
    @Option(
        names = "--at",
        paramLabel = "OFFSET",
        description = "Explain the row at an index, as in \"Match failed at index 4310\".")
    @Nullable Integer offset;

    @Option(names = "--dead", description = "List the entries that can never win.")
    boolean dead;
  }

  @ArgGroup Part part = new Part();

  @Override
  protected boolean needsRules() {
    return part.dead;
  }

  @Override
  protected int run(Analysis analysis, MatcherTable table, Places places) throws IOException {
    if (part.offset != null) {
      explain(rowAt(table, part.offset), places);
    } else if (part.dead) {
      listDead(analysis, table, places);
    } else {
      table.write(terminal().out());
    }
    return ExitStatus.CLEAN;
  }

  private Row rowAt(MatcherTable table, int offset) {
    Row row =
        table
            .rowAt(offset)
            .orElseThrow(
                () ->
                    new CommandException(
                        "no row is at " + offset + ": the table has " + table.size() + " bytes."));
    if (row.offset() != offset) {
      terminal()
          .note(
              offset
                  + " is inside the row at "
                  + row.offset()
                  + ". llc reports only the starts of rows; was it built from other sources?");
    }
    return row;
  }

  private void explain(Row row, Places places) throws IOException {
    Writer out = terminal().out();
    for (Row step : row.path()) {
      out.append(step.listing()).append('\n');
    }
    out.append("\nAt " + row.offset() + ": " + row.explanation() + ".\n");
    List<Row> ends = row.ends();
    for (Row end : ends.subList(0, Math.min(ends.size(), PATTERNS_SHOWN))) {
      out.append("  in " + places.of(end.entry().orElseThrow()) + "\n");
    }
    if (ends.size() > PATTERNS_SHOWN) {
      out.append("  and " + (ends.size() - PATTERNS_SHOWN) + " more\n");
    }
  }

  private void listDead(Analysis analysis, MatcherTable table, Places places) throws IOException {
    for (Row row : table.rows()) {
      Optional<DeadEntry> dead = analysis.dead().orElseThrow().ofAll(row.entries());
      if (dead.isPresent()) {
        PatternEntry entry = dead.get().entry();
        terminal()
            .out()
            .append(row.offset() + " " + places.of(entry) + ": " + dead.get().describe() + "\n");
      }
    }
  }
}
