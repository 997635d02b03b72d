package dev.tdlens.server.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** SARIF 2.1.0, for code scanning. Files in the working folder are named relative to it. */
public final class SarifReport implements Report {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final String BASE = "SRCROOT";

  private final Path folder;
  private final String version;

  public SarifReport(Path folder, String version) {
    this.folder = folder;
    this.version = version;
  }

  @Override
  public void write(List<Finding> findings, Writer out) throws IOException {
    List<String> codes = findings.stream().map(Finding::code).distinct().sorted().toList();
    Map<Fingerprint, Integer> seen = new HashMap<>();
    List<Object> results = new ArrayList<>();
    for (Finding finding : findings) {
      Fingerprint print = Fingerprint.of(finding, folder);
      String text = String.join("\n", print.file(), print.code(), print.source());
      String id =
          UUID.nameUUIDFromBytes(text.getBytes(UTF_8)) + ":" + seen.merge(print, 1, Integer::sum);
      results.add(result(finding, codes.indexOf(finding.code()), id));
    }
    Object driver =
        object("name", "tdlens")
            .and("version", version)
            .and("rules", codes.stream().map(SarifReport::rule).toList())
            .members;
    Object run =
        object("tool", Map.of("driver", driver))
            .and("originalUriBaseIds", Map.of(BASE, Map.of("uri", folder.toUri().toASCIIString())))
            .and("columnKind", "utf16CodeUnits")
            .and("results", results)
            .members;
    Object log =
        object("$schema", SCHEMA).and("version", "2.1.0").and("runs", List.of(run)).members;
    out.write(new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(log));
    out.write('\n');
  }

  private static Object rule(String code) {
    Json rule = object("id", code);
    RulePage page = Rules.page(code).orElse(null);
    if (page != null) {
      rule.and("shortDescription", Map.of("text", page.summary()))
          .and(
              "help",
              object("text", page.reason()).and("markdown", RuleReference.page(page, "#")).members)
          .and("defaultConfiguration", Map.of("level", level(page.severity())));
    }
    return rule.members;
  }

  private Object result(Finding finding, int ruleIndex, String fingerprint) {
    List<Object> related = new ArrayList<>();
    for (Finding.Related other : finding.related()) {
      related.add(
          location(other.location())
              .and("id", related.size())
              .and("message", message(other.message()))
              .members);
    }
    return object("ruleId", finding.code())
        .and("ruleIndex", ruleIndex)
        .and("level", level(finding.severity()))
        .and("message", message(finding.message()))
        .and("locations", List.of(location(finding.location()).members))
        .and("relatedLocations", related)
        .and("partialFingerprints", Map.of("tdlens/v1", fingerprint))
        .and("fixes", finding.fixes().stream().map(this::fix).toList())
        .members;
  }

  private Object fix(Finding.Fix fix) {
    Map<Object, List<Object>> byFile = new LinkedHashMap<>();
    for (Finding.Edit edit : fix.edits()) {
      byFile
          .computeIfAbsent(artifact(edit.location()), file -> new ArrayList<>())
          .add(
              object("deletedRegion", region(edit.location()))
                  .and("insertedContent", Map.of("text", edit.text()))
                  .members);
    }
    List<Object> changes = new ArrayList<>();
    byFile.forEach(
        (file, edits) ->
            changes.add(object("artifactLocation", file).and("replacements", edits).members));
    return object("description", message(fix.title())).and("artifactChanges", changes).members;
  }

  private Json location(Location place) {
    return object(
        "physicalLocation",
        object("artifactLocation", artifact(place)).and("region", region(place)).members);
  }

  private Object artifact(Location place) {
    URI uri = folder.toUri().relativize(place.file().path().toUri());
    Json artifact = object("uri", uri.toASCIIString());
    return (uri.isAbsolute() ? artifact : artifact.and("uriBaseId", BASE)).members;
  }

  private static Object region(Location place) {
    return object("startLine", place.line())
        .and("startColumn", place.column())
        .and("endLine", place.file().lineOf(place.end()) + 1)
        .and("endColumn", place.file().columnOf(place.end()) + 1)
        .members;
  }

  private static Object message(String text) {
    return Map.of("text", text);
  }

  private static String level(Severity severity) {
    return severity == Severity.INFO ? "note" : Report.nameOf(severity);
  }

  private static Json object(String key, Object value) {
    return new Json().and(key, value);
  }

  /** A JSON object whose members keep their order. */
  private static final class Json {
    final Map<String, Object> members = new LinkedHashMap<>();

    Json and(String key, Object value) {
      members.put(key, value);
      return this;
    }
  }
}
