package dev.tdlens.compiler.render;

import dev.tdlens.compiler.check.rule.PatternPlaces;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says where things were written.
 *
 * @param display how a file is named to the reader
 */
public record Places(Program program, Function<Path, String> display) {
  public String of(Span span) {
    Location location = program.locate(span);
    return display.apply(location.file().path()) + ":" + location.line();
  }

  /** A remark, and its place if it has one. */
  String after(String remark, @Nullable Span span) {
    return span == null ? remark : remark + " (" + of(span) + ")";
  }

  /** A pattern on one line, with its place. */
  public String of(PatternEntry entry) {
    return after(entry.toString(), spanOf(entry));
  }

  /** Where a finding on the pattern would stand: its def, if a class builds its dag. */
  public static Span spanOf(PatternEntry entry) {
    return PatternPlaces.of(entry);
  }

  /** Whether a line is part of the entry's def, or is a {@code defm} that led to it. */
  public static boolean isAt(PatternEntry entry, String file, int line, Program program) {
    for (Span head : entry.def().locations()) {
      if (head.anchor()
          .path()
          .toString()
          .replace('\\', '/')
          .endsWith(file.startsWith("/") ? file : "/" + file)) {
        Location start = program.locate(head);
        int last =
            Stream.of(head, entry.span(), entry.result().span())
                .filter(span -> span.anchor().equals(head.anchor()))
                .mapToInt(span -> start.file().lineOf(program.locate(span).end()) + 1)
                .max()
                .orElseThrow();
        if (start.line() <= line && line <= last) {
          return true;
        }
      }
    }
    return false;
  }

  /** The first pattern that needs a row, and how many share it; empty for a closing row. */
  public String patternsOf(Row row) {
    List<Row> ends = row.ends();
    if (ends.isEmpty()) {
      return "";
    }
    String first = of(ends.get(0).entry().orElseThrow());
    return ends.size() == 1 ? first : first + ", and " + (ends.size() - 1) + " more";
  }
}
