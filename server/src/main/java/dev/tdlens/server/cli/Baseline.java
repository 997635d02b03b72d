package dev.tdlens.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.tdlens.compiler.check.Rules;
import dev.tdlens.compiler.diagnostic.Severity;
import dev.tdlens.server.cli.report.Fingerprint;
import dev.tdlens.server.render.Json;
import dev.tdlens.server.workspace.Finding;
import dev.tdlens.server.workspace.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The findings that a team has accepted for now. It never holds or hides an error. */
final class Baseline {
  private static final int VERSION = 1;

  /** The file's form. */
  private record Written(int version, List<Entry> findings) {}

  private record Entry(String file, String code, String source, int count) {}

  private final Path file;
  private final Map<Fingerprint, Integer> counts = new TreeMap<>(Fingerprint.ORDER);

  private Baseline(Path file) {
    this.file = Sources.canonical(file);
  }

  static Baseline of(Path file, List<Finding> findings) {
    Baseline baseline = new Baseline(file);
    findings.stream()
        .filter(Baseline::isAcceptable)
        .forEach(finding -> baseline.counts.merge(baseline.fingerprint(finding), 1, Integer::sum));
    return baseline;
  }

  static Baseline read(Path file) throws IOException {
    Baseline baseline = new Baseline(file);
    try {
      JsonElement all = JsonParser.parseString(new String(Files.readAllBytes(file), UTF_8));
      int version = member(all, "version").getAsInt();
      if (version != VERSION) {
        throw new CommandException(
            "%s is a baseline of version %d, and this tdlens reads version %d."
                .formatted(file, version, VERSION));
      }
      for (JsonElement entry : member(all, "findings").getAsJsonArray()) {
        Fingerprint key =
            new Fingerprint(
                member(entry, "file").getAsString(),
                member(entry, "code").getAsString(),
                member(entry, "source").getAsString());
        baseline.counts.merge(key, member(entry, "count").getAsInt(), Integer::sum);
      }
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | NumberFormatException e) {
      Matcher place = Pattern.compile(" at line \\d+ column \\d+").matcher("" + e.getMessage());
      String flaw =
          place.find()
              ? "it is not valid JSON" + place.group()
              : "a member is missing or has the wrong type";
      throw new CommandException(
          file + " is not a baseline: " + flaw + ". --write-baseline makes one.", e);
    }
    return baseline;
  }

  private static JsonElement member(JsonElement object, String name) {
    JsonElement member = object.getAsJsonObject().get(name);
    if (member == null) {
      throw new JsonParseException("no " + name);
    }
    return member;
  }

  void write() throws IOException {
    // A forgotten file name makes the option take the next argument, which is a source file.
    String old = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    if (!old.isBlank() && !old.contains("\"findings\"") && !old.strip().equals("{}")) {
      throw new CommandException(
          file + " is not a baseline, and is left as it is. Name another file.");
    }
    List<Entry> entries = new ArrayList<>();
    counts.forEach(
        (key, count) -> entries.add(new Entry(key.file(), key.code(), key.source(), count)));
    AtomicFile.write(file, Json.print(new Written(VERSION, entries)));
  }

  /** The findings beyond those accepted. */
  List<Finding> newAmong(List<Finding> findings) {
    Map<Fingerprint, Integer> left = new TreeMap<>(Fingerprint.ORDER);
    left.putAll(counts);
    List<Finding> fresh = new ArrayList<>();
    for (Finding finding : findings) {
      if (!isAcceptable(finding) || left.merge(fingerprint(finding), -1, Integer::sum) < 0) {
        fresh.add(finding);
      }
    }
    return fresh;
  }

  /** A rule that the settings raise to an error is still a matter of choice. */
  private static boolean isAcceptable(Finding finding) {
    return finding.severity() != Severity.ERROR || Rules.codes().contains(finding.code());
  }

  private Fingerprint fingerprint(Finding finding) {
    return Fingerprint.of(finding, Objects.requireNonNull(file.getParent()));
  }
}
