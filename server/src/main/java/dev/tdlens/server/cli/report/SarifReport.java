package dev.tdlens.server.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.check.rule.RulePage;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.render.Json;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.baseline.Fingerprint;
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

/** SARIF 2.1.0, for code scanning. Files in the repository are named from its root. */
public final class SarifReport implements Report {
  private static final String BASE = "SRCROOT";

  private final Path folder;
  private final Path repository;
  private final String version;

  /** The project's own fingerprints name files from the working {@code folder}. */
  public SarifReport(Path folder, Path repository, String version) {
    this.repository = repository;
    this.folder = folder;
    this.version = version;
  }

  @Override
  public void write(List<Finding> findings, Writer out) throws IOException {
    List<String> codes = findings.stream().map(Finding::code).distinct().sorted().toList();
    Map<Fingerprint, Integer> seen = new HashMap<>();
    Map<SourceFile, List<String>> lineHashes = new HashMap<>();
    List<Sarif.Result> results = new ArrayList<>();
    for (Finding finding : findings) {
      Fingerprint print = Fingerprint.of(finding.code(), finding.location(), folder);
      String text = String.join("\n", print.file(), print.code(), print.source());
      String id =
          UUID.nameUUIDFromBytes(text.getBytes(UTF_8)) + ":" + seen.merge(print, 1, Integer::sum);
      Location place = finding.location();
      String lineHash =
          lineHashes.computeIfAbsent(place.file(), LineHashes::of).get(place.line() - 1);
      results.add(
          result(finding, codes.indexOf(finding.code()), new Sarif.Fingerprints(id, lineHash)));
    }
    Sarif.Driver driver =
        new Sarif.Driver("tdlens", version, codes.stream().map(SarifReport::rule).toList());
    Sarif.ArtifactLocation base =
        new Sarif.ArtifactLocation(repository.toUri().toASCIIString(), null);
    Sarif.Run run =
        new Sarif.Run(new Sarif.Tool(driver), Map.of(BASE, base), "utf16CodeUnits", results);
    out.write(Json.print(new Sarif(run)));
  }

  private static Sarif.Descriptor rule(String code) {
    RulePage page = Rules.page(code).orElse(null);
    if (page == null) {
      return new Sarif.Descriptor(code, null, null, null, null);
    }
    return new Sarif.Descriptor(
        code,
        message(page.summary()),
        message(page.reason().lines().takeWhile(line -> !line.isBlank()).collect(joining(" "))),
        new Sarif.Help(message(page.reason()).text(), RuleReference.page(page, "#")),
        new Sarif.Configuration(level(page.severity())));
  }

  private Sarif.Result result(Finding finding, int ruleIndex, Sarif.Fingerprints fingerprints) {
    List<Sarif.Place> related = new ArrayList<>();
    for (Finding.Related other : finding.related()) {
      related.add(
          new Sarif.Place(physical(other.location()), related.size(), message(other.message())));
    }
    return new Sarif.Result(
        finding.code(),
        ruleIndex,
        level(finding.severity()),
        message(finding.message()),
        List.of(new Sarif.Place(physical(finding.location()), null, null)),
        related,
        fingerprints,
        finding.fixes().stream().map(this::fix).toList());
  }

  private Sarif.Fix fix(Finding.Fix fix) {
    Map<Sarif.ArtifactLocation, List<Sarif.Replacement>> byFile = new LinkedHashMap<>();
    for (Finding.Edit edit : fix.edits()) {
      byFile
          .computeIfAbsent(artifact(edit.location()), file -> new ArrayList<>())
          .add(new Sarif.Replacement(region(edit.location()), new Sarif.Text(edit.text())));
    }
    List<Sarif.ArtifactChange> changes = new ArrayList<>();
    byFile.forEach((file, edits) -> changes.add(new Sarif.ArtifactChange(file, edits)));
    return new Sarif.Fix(message(fix.title()), changes);
  }

  private Sarif.PhysicalLocation physical(Location place) {
    return new Sarif.PhysicalLocation(artifact(place), region(place));
  }

  private Sarif.ArtifactLocation artifact(Location place) {
    URI uri = repository.toUri().relativize(place.file().path().toUri());
    return new Sarif.ArtifactLocation(uri.toASCIIString(), uri.isAbsolute() ? null : BASE);
  }

  private static Sarif.Region region(Location place) {
    return new Sarif.Region(
        place.line(),
        place.column(),
        place.file().lineOf(place.end()) + 1,
        place.file().columnOf(place.end()) + 1);
  }

  /** In a message, {@code [a](b)} would be a link and <code>{0}</code> a placeholder. */
  private static Sarif.Text message(String text) {
    return new Sarif.Text(text.replaceAll("[\\[\\]\\\\]", "\\\\$0").replaceAll("[{}]", "$0$0"));
  }

  private static String level(Severity severity) {
    return severity == Severity.INFO ? "note" : Report.nameOf(severity);
  }
}
