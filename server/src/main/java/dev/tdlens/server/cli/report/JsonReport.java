package dev.tdlens.server.cli.report;

import com.google.gson.stream.JsonWriter;
import dev.tdlens.compiler.diagnostic.BackEnd;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An array of findings for scripts. Lines and columns count from 1, and ends are exclusive. */
public final class JsonReport implements Report {
  private final Function<Path, String> display;

  public JsonReport(Function<Path, String> display) {
    this.display = display;
  }

  @Override
  public void write(List<Finding> findings, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginArray();
    for (Finding finding : findings) {
      write(finding, json);
    }
    json.endArray().flush();
    out.write('\n');
  }

  private void write(Finding finding, JsonWriter json) throws IOException {
    json.beginObject().name("code").value(finding.code());
    json.name("severity").value(Report.nameOf(finding.severity()));
    write("message", finding.message(), finding.location(), json);
    json.name("related").beginArray();
    for (Finding.Related related : finding.related()) {
      write("message", related.message(), related.location(), json.beginObject());
      if (related.cause()) {
        json.name("cause").value(true);
      }
      json.endObject();
    }
    json.endArray().name("fixes").beginArray();
    for (Finding.Fix fix : finding.fixes()) {
      json.beginObject().name("title").value(fix.title()).name("safe").value(fix.safe());
      json.name("edits").beginArray();
      for (Finding.Edit edit : fix.edits()) {
        write("text", edit.text(), edit.location(), json.beginObject());
        json.endObject();
      }
      json.endArray().endObject();
    }
    json.endArray();
    if (!finding.stops().isEmpty()) {
      json.name("backEnds").beginArray();
      for (BackEnd backEnd : finding.stops()) {
        json.value(backEnd.flag());
      }
      json.endArray();
    }
    Diagnostic.Evidence evidence = finding.evidence();
    if (evidence != null) {
      json.name("evidence").beginObject().name("root").value(display.apply(finding.root()));
      json.name("dag").value(evidence.dag()).name("features").beginArray();
      for (String feature : evidence.features()) {
        json.value(feature);
      }
      json.endArray().name("assume").beginObject();
      for (Map.Entry<String, Boolean> assumed : evidence.assumed().entrySet()) {
        json.name(assumed.getKey()).value(assumed.getValue());
      }
      json.endObject().endObject();
    }
    json.endObject();
  }

  private void write(String key, String text, Location place, JsonWriter json) throws IOException {
    json.name(key).value(text).name("file").value(display.apply(place.file().path()));
    json.name("line").value(place.line()).name("column").value(place.column());
    json.name("endLine").value(place.file().lineOf(place.end()) + 1L);
    json.name("endColumn").value(place.file().columnOf(place.end()) + 1L);
  }
}
