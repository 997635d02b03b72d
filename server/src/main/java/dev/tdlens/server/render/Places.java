package dev.tdlens.server.render;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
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
  static Span spanOf(PatternEntry entry) {
    return dev.tdlens.compiler.check.rule.PatternPlaces.of(entry);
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

  /** Adds {@code location}, with line and column from 1, if there is a span. */
  JsonObject locate(JsonObject json, @Nullable Span span) {
    if (span != null) {
      Location location = program.locate(span);
      JsonObject place = new JsonObject();
      place.addProperty("file", display.apply(location.file().path()));
      place.addProperty("line", location.line());
      place.addProperty("column", location.column());
      json.add("location", place);
    }
    return json;
  }
}
