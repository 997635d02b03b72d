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
    json.add("events", Json.array(log.events(), event -> event(event, places)));
    if (log.hasStrays()) {
      json.addProperty("warning", LogReport.MISMATCH);
    }
    return json;
  }

  private static JsonObject event(Event event, Places places) {
    JsonObject json = Json.object("kind", event.kind().name().toLowerCase(Locale.ROOT));
    json.addProperty("line", event.line());
    json.addProperty("text", event.text());
    Row row = event.row();
    if (row != null) {
      json.add("row", Json.row(row));
      json.addProperty("patternCount", row.ends().size());
      row.ends().stream()
          .findFirst()
          .flatMap(Row::entry)
          .ifPresent(entry -> json.add("pattern", Json.pattern(entry, places)));
    }
    return json;
  }
}
