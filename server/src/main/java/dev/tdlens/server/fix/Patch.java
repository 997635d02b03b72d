package dev.tdlens.server.fix;

import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The edits of some fixes that do not overlap, and the files that they make. */
public final class Patch {
  private final Map<Path, List<Finding.Edit>> edits = new LinkedHashMap<>();
  private final Map<Path, SourceFile> results = new LinkedHashMap<>();

  public Patch(Collection<Finding.Fix> fixes) {
    for (Finding.Fix fix : fixes) {
      for (Finding.Edit edit : fix.edits()) {
        edits.computeIfAbsent(pathOf(edit.location()), path -> new ArrayList<>()).add(edit);
      }
    }
    edits.forEach(
        (path, own) ->
            results.put(
                path, new SourceFile(path, Finding.Edit.apply(own.get(0).location().file(), own))));
  }

  /** The new text of each edited file. */
  public Map<Path, String> texts() {
    Map<Path, String> texts = new LinkedHashMap<>();
    results.forEach((path, file) -> texts.put(path, file.text()));
    return texts;
  }

  /** Where a place is after the edits. It grows to hold the text that replaces a part of it. */
  Location carry(Location old) {
    List<Finding.Edit> own = edits.getOrDefault(pathOf(old), List.of());
    int start = old.start();
    int end = old.end();
    for (Finding.Edit edit : own) {
      Location place = edit.location();
      int growth = edit.text().length() - (place.end() - place.start());
      if (place.end() <= old.start()) {
        start += growth;
        end += growth;
      } else if (place.start() < old.end()) {
        start -= Math.max(0, old.start() - place.start());
        end += growth + Math.max(0, place.end() - old.end());
      }
    }
    return new Location(results.getOrDefault(pathOf(old), old.file()), start, end);
  }

  /** The line that a place in the edited text had before the edits. */
  int lineBefore(Location now) {
    int line = now.line();
    for (Finding.Edit edit : edits.getOrDefault(pathOf(now), List.of())) {
      if (carry(edit.location()).end() <= now.start()) {
        line += breaksIn(edit.location().text()) - breaksIn(edit.text());
      }
    }
    return line;
  }

  private static int breaksIn(String text) {
    return (int) text.chars().filter(c -> c == '\n').count();
  }

  /** Whether a program reads some of the text that a fix changes. */
  static boolean isRead(Finding.Fix fix, Program program) {
    return fix.edits().stream()
        .map(Finding.Edit::location)
        .anyMatch(
            place ->
                program.partsOf(pathOf(place)).stream()
                    .map(part -> part.parsed().inactiveRegions())
                    .anyMatch(left -> left.stream().noneMatch(out -> out.contains(place))));
  }

  static boolean collide(Finding.Fix one, Finding.Fix other) {
    return one.edits().stream()
        .anyMatch(a -> other.edits().stream().anyMatch(b -> meet(a.location(), b.location())));
  }

  /** Whether two places start together or share a character. */
  static boolean meet(Location a, Location b) {
    return pathOf(a).equals(pathOf(b))
        && (a.start() == b.start() || (a.start() < b.end() && b.start() < a.end()));
  }

  static Path pathOf(Location place) {
    return place.file().path();
  }
}
