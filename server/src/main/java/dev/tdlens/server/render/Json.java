package dev.tdlens.server.render;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.Span;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints all JSON output in one style, and has the parts that runs and logs share. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  private Json() {}

  /** A tree, or records and collections. A record's members keep their order; null is left out. */
  public static String print(Object value) {
    return GSON.toJson(value) + "\n";
  }

  static <T> JsonArray array(List<T> items, Function<T, JsonElement> convert) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(convert.apply(item)));
    return array;
  }

  static JsonArray strings(List<String> items) {
    return array(items, JsonPrimitive::new);
  }

  static JsonObject object(String key, String value) {
    JsonObject json = new JsonObject();
    json.addProperty(key, value);
    return json;
  }

  static JsonObject row(Row row) {
    JsonObject json = new JsonObject();
    json.addProperty("offset", row.offset());
    json.addProperty("code", row.code());
    json.addProperty("meaning", row.meaning());
    return json;
  }

  static JsonObject pattern(PatternEntry entry, Places places) {
    JsonObject json = object("source", entry.source().toString());
    json.addProperty("result", entry.result().toString());
    return locate(json, Places.spanOf(entry), places);
  }

  /** Adds {@code location}, with line and column from 1, if there is a span. */
  static JsonObject locate(JsonObject json, @Nullable Span span, Places places) {
    if (span != null) {
      Location location = places.program().locate(span);
      JsonObject place = object("file", places.display().apply(location.file().path()));
      place.addProperty("line", location.line());
      place.addProperty("column", location.column());
      json.add("location", place);
    }
    return json;
  }
}
