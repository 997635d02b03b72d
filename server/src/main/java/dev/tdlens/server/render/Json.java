package dev.tdlens.server.render;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.tdlens.compiler.isel.matcher.Row;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import java.util.List;
import java.util.function.Function;

/** The parts that the JSON forms of runs and logs share. */
public final class Json {
  private Json() {}

  public static String print(JsonElement json) {
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json) + "\n";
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
    return places.locate(json, Places.spanOf(entry));
  }
}
