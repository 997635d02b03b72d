package dev.tdlens.server.fix;

import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The edits of some fixes that do not overlap, and the files that they make. */
public final class Patch {
  private final Map<Path, List<Finding.Edit>> edits = new LinkedHashMap<>();
  private final Map<Path, SourceFile> results = new LinkedHashMap<>();

  /** For each file, how much longer each number of its first edits makes it. */
  private final Map<Path, int[]> growths = new HashMap<>();

  public Patch(Collection<Finding.Fix> fixes) {
    for (Finding.Fix fix : fixes) {
      for (Finding.Edit edit : fix.edits()) {
        edits.computeIfAbsent(pathOf(edit.location()), path -> new ArrayList<>()).add(edit);
      }
    }
    edits.forEach(
        (path, own) -> {
          own.sort(Finding.Edit.IN_TEXT_ORDER);
          int[] sums = new int[own.size() + 1];
          for (int i = 0; i < own.size(); i++) {
            sums[i + 1] = sums[i] + growthOf(own.get(i));
          }
          growths.put(path, sums);
          results.put(
              path, new SourceFile(path, Finding.Edit.apply(own.get(0).location().file(), own)));
        });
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
    int before = countEndingBy(own, old.start());
    int shift = growths.getOrDefault(pathOf(old), new int[1])[before];
    int start = old.start() + shift;
    int end = old.end() + shift;
    for (int i = before; i < own.size() && own.get(i).location().start() < old.end(); i++) {
      Location place = own.get(i).location();
      start -= Math.max(0, old.start() - place.start());
      end += growthOf(own.get(i)) + Math.max(0, place.end() - old.end());
    }
    return new Location(results.getOrDefault(pathOf(old), old.file()), start, end);
  }

  private static int countEndingBy(List<Finding.Edit> sorted, int offset) {
    int low = 0;
    for (int high = sorted.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted.get(middle).location().end() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int growthOf(Finding.Edit edit) {
    return edit.text().length() - (edit.location().end() - edit.location().start());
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

  /** Whether two places start together or share a character. */
  static boolean meet(Location a, Location b) {
    return pathOf(a).equals(pathOf(b))
        && (a.start() == b.start() || (a.start() < b.end() && b.start() < a.end()));
  }

  static Path pathOf(Location place) {
    return place.file().path();
  }
}
