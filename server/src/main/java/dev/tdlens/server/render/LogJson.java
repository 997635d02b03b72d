package dev.tdlens.server.render;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.run.trace.SelectionLog;
import dev.tdlens.compiler.isel.run.trace.SelectionLog.Event;
import dev.tdlens.compiler.render.LogReport;
import dev.tdlens.compiler.render.Places;
import java.util.Locale;

/** A resolved log of {@code llc} as JSON. */
public final class LogJson {
  private LogJson() {}

  public static JsonObject of(SelectionLog log, Places places) {
    JsonObject json = new JsonObject();
    json.add("events", Json.array(log.events(), event -> event(event, log, places)));
    if (log.hasStrays()) {
      json.addProperty("warning", LogReport.MISMATCH);
    }
    return json;
  }

  private static JsonObject event(Event event, SelectionLog log, Places places) {
    JsonObject json = Json.object("kind", event.kind().name().toLowerCase(Locale.ROOT));
    json.addProperty("line", event.line());
    json.addProperty("text", event.text());
    log.blockOf(event)
        .filter(block -> event.kind() == SelectionLog.Kind.START)
        .ifPresent(
            block -> {
              json.addProperty("function", block.function());
              json.addProperty("block", block.name());
            });
    if (log.byCpp().contains(event.line())) {
      json.addProperty("byCpp", true);
    }
    Row row = event.row();
    if (row != null) {
      JsonObject resolved = Json.row(row);
      resolved.addProperty("meaning", event.meaning());
      json.add("row", resolved);
      json.addProperty("patternCount", row.ends().size());
      row.ends().stream()
          .findFirst()
          .flatMap(Row::entry)
          .ifPresent(entry -> json.add("pattern", Json.pattern(entry, places)));
    }
    return json;
  }
}
