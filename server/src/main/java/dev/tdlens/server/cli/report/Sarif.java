package dev.tdlens.server.cli.report;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A SARIF 2.1.0 log and its parts, with the specification's names, for Gson to write. */
record Sarif(@SerializedName("$schema") String schema, String version, List<Run> runs) {
  Sarif(Run run) {
    this(
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "2.1.0",
        List.of(run));
  }

  record Run(
      Tool tool,
      Map<String, ArtifactLocation> originalUriBaseIds,
      String columnKind,
      List<Result> results) {}

  record Tool(Driver driver) {}

  record Driver(String name, String version, List<Descriptor> rules) {}

  record Descriptor(
      String id,
      @Nullable Text shortDescription,
      @Nullable Text fullDescription,
      @Nullable Help help,
      @Nullable Configuration defaultConfiguration) {}

  record Text(String text) {}

  record Help(String text, String markdown) {}

  record Configuration(String level) {}

  record Result(
      String ruleId,
      int ruleIndex,
      String level,
      Text message,
      List<Place> locations,
      List<Place> relatedLocations,
      Fingerprints partialFingerprints,
      List<Fix> fixes) {}

  record Fingerprints(@SerializedName("tdlens/v1") String own, String primaryLocationLineHash) {}

  record Place(PhysicalLocation physicalLocation, @Nullable Integer id, @Nullable Text message) {}

  record PhysicalLocation(ArtifactLocation artifactLocation, Region region) {}

  record ArtifactLocation(String uri, @Nullable String uriBaseId) {}

  record Region(int startLine, int startColumn, int endLine, int endColumn) {}

  record Fix(Text description, List<ArtifactChange> artifactChanges) {}

  record ArtifactChange(ArtifactLocation artifactLocation, List<Replacement> replacements) {}

  record Replacement(Region deletedRegion, Text insertedContent) {}
}
