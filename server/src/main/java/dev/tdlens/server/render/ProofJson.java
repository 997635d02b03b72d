package dev.tdlens.server.render;

import com.google.gson.JsonObject;
import dev.tdlens.compiler.check.meaning.LessonPlaces;
import dev.tdlens.compiler.isel.meaning.Counterexample;
import dev.tdlens.compiler.isel.meaning.Proof;
import dev.tdlens.compiler.isel.meaning.Prover;
import dev.tdlens.compiler.render.Places;
import dev.tdlens.compiler.render.ProofReport;
import java.util.Objects;

/** The verdicts of {@code tdlens prove} as JSON. */
public final class ProofJson {
  private ProofJson() {}

  public static JsonObject of(ProofReport report, Places places) {
    JsonObject json = new JsonObject();
    json.add("patterns", Json.array(report.verdicts(), each -> pattern(each, places)));
    JsonObject counts = new JsonObject();
    report.counts().forEach((kind, count) -> counts.addProperty(kind.label(), count));
    json.add("counts", counts);
    JsonObject missing = new JsonObject();
    report.mostMissed().forEach(missing::addProperty);
    json.add("missing", missing);
    return json;
  }

  /** The values that refute a pattern, with its place. */
  public static JsonObject counterexample(Prover.Judged refuted, Places places) {
    Counterexample example = Objects.requireNonNull(refuted.proof().counterexample());
    JsonObject json = Json.object("text", example.describe());
    JsonObject inputs = new JsonObject();
    example.inputs().forEach(inputs::addProperty);
    json.add("inputs", inputs);
    json.addProperty("expected", example.expected());
    json.addProperty("actual", example.actual());
    json.add("source", Json.array(example.source(), ProofJson::value));
    json.add("result", Json.array(example.result(), ProofJson::value));
    return Json.locate(json, Places.spanOf(refuted.entry()), places);
  }

  private static JsonObject value(Counterexample.NodeText value) {
    JsonObject json = Json.object("node", value.node());
    json.addProperty("value", value.value());
    return json;
  }

  private static JsonObject pattern(Prover.Judged judged, Places places) {
    Proof proof = judged.proof();
    JsonObject json = Json.pattern(judged.entry(), places);
    json.addProperty("verdict", proof.kind().label());
    json.addProperty("text", proof.describe());
    json.addProperty("inputs", proof.inputs());
    json.addProperty("generic", judged.isGeneric());
    json.add(
        "meanings",
        Json.array(
            proof.lessons(),
            lesson ->
                Json.locate(
                    Json.object("text", lesson.statement()), LessonPlaces.of(lesson), places)));
    if (proof.counterexample() != null) {
      json.add("counterexample", counterexample(judged, places));
    }
    return json;
  }
}
