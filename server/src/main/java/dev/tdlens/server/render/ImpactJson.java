package dev.tdlens.server.render;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.replay.Difference;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.render.ImpactText;
import dev.tdlens.compiler.render.Places;

/**
 * What an edit does to recorded functions, as JSON. The manual's page on recordings lists the
 * fields.
 */
public final class ImpactJson {
  private ImpactJson() {}

  public static JsonObject of(Impact impact, Places places) {
    JsonObject json = new JsonObject();
    json.addProperty("functions", impact.functions());
    json.addProperty("summary", ImpactText.summary(impact));
    json.add("changes", Json.array(impact.changes(), change -> change(change, places)));
    return json;
  }

  private static JsonObject change(Impact.Change change, Places places) {
    JsonObject json = Json.object("test", change.test());
    json.addProperty("function", change.function());
    json.addProperty("certain", change.isCertain());
    json.addProperty("verdict", ImpactText.verdict(change));
    JsonArray nodes = new JsonArray();
    for (Impact.Variant variant : change.variants()) {
      variant.differences().forEach(each -> nodes.add(node(each, variant.flags(), places)));
    }
    json.add("nodes", nodes);
    return json;
  }

  private static JsonObject node(Difference difference, String flags, Places places) {
    JsonObject json = Json.object("flags", flags);
    json.addProperty("block", difference.block());
    json.addProperty("node", difference.node());
    json.addProperty("old", difference.before());
    json.addProperty("new", difference.after());
    JsonObject old = Json.object("text", difference.old().text());
    old.addProperty("place", difference.old().place());
    json.add("oldPattern", old);
    PatternEntry now = difference.now();
    if (now != null) {
      json.add("newPattern", Json.pattern(now, places));
    }
    if (!difference.unselected().isEmpty()) {
      json.addProperty("unselected", difference.unselected());
    }
    json.add("assumptions", Json.strings(difference.assumptions()));
    return json;
  }
}
