package dev.tdlens.server.workspace;

import com.google.gson.JsonParseException;
import dev.tdlens.compiler.check.MergedFindings;
import dev.tdlens.compiler.diagnostic.Blame;
import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.record.Records;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.compiler.source.SourceProvider;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.Span;
import dev.tdlens.server.workspace.baseline.Baseline;
import dev.tdlens.server.workspace.baseline.Fingerprint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one root, record by record, split by a baseline.
 *
 * @param keys what a new baseline would know all of them by
 */
public record Acceptance(List<Diagnostic> held, List<Diagnostic> fresh, List<Baseline.Key> keys) {
  /** Reads the baseline in a file; without a file, it holds nothing. */
  public static Baseline read(@Nullable Path path, SourceProvider sources) {
    if (path == null) {
      return Baseline.NONE;
    }
    SourceFile file =
        sources
            .read(path)
            .orElseThrow(
                () ->
                    new WorkspaceException(
                        path + ": no such baseline. --write-baseline makes one."));
    try {
      return Baseline.read(file);
    } catch (JsonParseException e) {
      throw new WorkspaceException(String.valueOf(e.getMessage()));
    }
  }

  static Acceptance of(
      List<Diagnostic> findings, Program program, String target, Baseline baseline) {
    List<Baseline.Item> items = new ArrayList<>();
    for (Diagnostic finding : findings) {
      Location place = program.locate(finding.span());
      Baseline.Key key = keyOf(target, finding.code(), finding.blame(), place);
      items.add(new Baseline.Item(key, place, MergedFindings.decisionOn(finding)));
    }
    List<Boolean> holds = baseline.holds(items);
    List<Diagnostic> held = new ArrayList<>();
    List<Diagnostic> fresh = new ArrayList<>();
    for (int i = 0; i < findings.size(); i++) {
      (holds.get(i) ? held : fresh).add(findings.get(i));
    }
    Map<List<Object>, Set<Span>> old = new HashMap<>();
    for (Diagnostic finding : held) {
      old.computeIfAbsent(siteOf(finding), site -> new HashSet<>())
          .addAll(finding.blame().locations());
    }
    fresh.replaceAll(finding -> atWhatIsNew(finding, old.get(siteOf(finding))));
    return new Acceptance(held, fresh, items.stream().map(Baseline.Item::key).toList());
  }

  /** The name of the root's {@code Target} def, which a wider root shares; or else its file's. */
  static String targetOf(Records records, Root root) {
    return records.derivedFrom("Target").stream()
        .map(def -> def.label())
        .findFirst()
        .orElse(Folders.nameOf(root.path()));
  }

  /** A finding that is about no record goes by the text that it marks. */
  static Baseline.Key keyOf(String target, String code, Blame blame, Location place) {
    String record = blame.record().isEmpty() ? Fingerprint.textOf(place) : blame.record();
    return new Baseline.Key(target, code, record, blame.causeKey());
  }

  private static List<Object> siteOf(Diagnostic finding) {
    return List.of(finding.code(), finding.span());
  }

  /** Where a line's other expansions are accepted, the fault is in the defm that adds this one. */
  private static Diagnostic atWhatIsNew(Diagnostic finding, @Nullable Set<Span> old) {
    return finding.blame().locations().stream()
        .filter(place -> old != null && !old.contains(place))
        .findFirst()
        .map(place -> finding.at(place).withRelated("it is expanded from this", finding.span()))
        .orElse(finding);
  }
}
