package dev.tdlens.server.render;

import static dev.tdlens.server.render.Json.array;
import static dev.tdlens.server.render.Json.object;
import static dev.tdlens.server.render.Json.strings;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tdlens.compiler.dag.Assumptions.Assumption;
import dev.tdlens.compiler.dag.Dag;
import dev.tdlens.compiler.dag.Stage;
import dev.tdlens.compiler.isel.run.Headline;
import dev.tdlens.compiler.isel.run.Run;
import dev.tdlens.compiler.isel.run.emit.MachineBlock;
import dev.tdlens.compiler.isel.run.emit.TwoAddress;
import dev.tdlens.compiler.isel.run.select.DagSelection;
import dev.tdlens.compiler.isel.run.select.Fault;
import dev.tdlens.compiler.isel.run.select.Match;
import dev.tdlens.compiler.render.DagDot;
import dev.tdlens.compiler.render.Places;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A sample run as JSON. The manual's page on sample runs lists the fields. */
public final class RunJson {
  private final Places places;

  private RunJson(Places places) {
    this.places = places;
  }

  public static JsonObject of(Run run, Places places) {
    RunJson writer = new RunJson(places);
    JsonObject json = new JsonObject();
    json.add("headline", writer.headline(run.headline()));
    json.add("instructions", array(run.opcodes(), opcode -> object("opcode", opcode)));
    json.add("assumptions", array(run.assumptions(), RunJson::assumption));
    json.add("faults", array(run.faults(), writer::fault));
    json.add("features", strings(run.features()));
    json.add("notes", array(run.notes(), writer::change));
    json.add("stages", writer.stages(run));
    return json;
  }

  private JsonObject headline(Headline headline) {
    JsonObject json = object("kind", headline.kind().name().toLowerCase(Locale.ROOT));
    json.addProperty("title", headline.title());
    json.addProperty("reason", headline.reason());
    Optional.ofNullable(headline.entry())
        .ifPresent(entry -> json.add("pattern", Json.pattern(entry, places)));
    Optional.ofNullable(headline.winner())
        .ifPresent(entry -> json.add("winner", Json.pattern(entry, places)));
    Optional.ofNullable(headline.miss())
        .ifPresent(miss -> json.add("check", Json.row(miss.check())));
    return json;
  }

  private JsonArray stages(Run run) {
    JsonArray stages = array(run.preparation(), this::preparation);
    DagSelection selection = run.selection();
    JsonObject select =
        stage("Select", view(selection.before()), view(selection.after()), List.of());
    select.add("matches", array(selection.matches(), this::match));
    stages.add(select);
    MachineBlock emitted = run.emitted();
    TwoAddress.Result twoAddress = run.twoAddress();
    if (emitted != null && twoAddress != null) {
      stages.add(stage("Emit", view(selection.after()), view(emitted), List.of()));
      List<Stage.Change> changes =
          twoAddress.changes().stream().map(text -> new Stage.Change(text, null)).toList();
      stages.add(stage("Two-address", view(emitted), view(twoAddress.block()), changes));
    }
    return stages;
  }

  private JsonObject preparation(Stage stage) {
    JsonObject json =
        stage(stage.name(), view(stage.before()), view(stage.after()), stage.changes());
    if (stage.stop() != null) {
      json.addProperty("stop", stage.stop());
    }
    return json;
  }

  private JsonObject stage(
      String name, JsonObject before, JsonObject after, List<Stage.Change> changes) {
    JsonObject json = object("name", name);
    json.add("before", before);
    json.add("after", after);
    json.add("changes", array(changes, this::change));
    return json;
  }

  private static JsonObject view(Dag dag) {
    JsonObject json = new JsonObject();
    json.add("lines", strings(dag.dump()));
    json.addProperty("dot", DagDot.of(dag));
    return json;
  }

  private static JsonObject view(MachineBlock block) {
    JsonObject json = new JsonObject();
    json.add("lines", strings(block.lines()));
    return json;
  }

  private JsonObject match(Match match) {
    JsonObject json = object("node", "t" + match.nodeId());
    json.addProperty("text", match.node());
    json.add("steps", array(match.visits(), RunJson::step));
    match.entry().ifPresent(entry -> json.add("winner", Json.pattern(entry, places)));
    json.addProperty("byCpp", match.byCpp());
    json.add("effects", strings(match.effects()));
    json.add("nearest", array(match.nearest(), this::nearMiss));
    return json;
  }

  private static JsonObject step(Match.Visit visit) {
    JsonObject json = Json.row(visit.row());
    json.addProperty("node", "t" + visit.nodeId());
    json.addProperty("passed", visit.passed());
    return json;
  }

  private JsonObject nearMiss(Match.NearMiss miss) {
    JsonObject json = Json.pattern(miss.entry(), places);
    json.add("check", Json.row(miss.check()));
    json.addProperty("reason", miss.describe());
    return json;
  }

  private JsonObject change(Stage.Change change) {
    return Json.locate(object("description", change.description()), change.span(), places);
  }

  private JsonObject fault(Fault fault) {
    JsonObject json = object("kind", fault.kind().code());
    json.addProperty("message", fault.message());
    return Json.locate(json, fault.span(), places);
  }

  private static JsonObject assumption(Assumption assumption) {
    JsonObject json = object("name", assumption.name());
    json.addProperty("value", assumption.value());
    json.addProperty("reason", assumption.reason());
    return json;
  }
}
