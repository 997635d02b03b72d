package dev.tdlens.compiler.render;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.replay.Impact;
import dev.tdlens.compiler.record.Def;
import dev.tdlens.grammar.text.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which patterns a recording selects, line by line. A multiclass's line counts all of its copies.
 */
public final class PatternCoverage {
  /** The patterns that are written on one line. */
  private static final class Line {
    int patterns;
    int selected;
    int count;
    final Set<String> tests = new HashSet<>();
    @Nullable PatternEntry first;
  }

  private final SortedMap<String, SortedMap<Integer, Line>> files = new TreeMap<>();

  public PatternCoverage(PatternSet patterns, Impact impact, Places places) {
    Set<Def> seen = new HashSet<>();
    for (PatternEntry entry : patterns.entries()) {
      if (seen.add(entry.def())) {
        Location place = places.program().locate(Places.spanOf(entry));
        Line line =
            files
                .computeIfAbsent(
                    places.display().apply(place.file().path()), file -> new TreeMap<>())
                .computeIfAbsent(place.line(), number -> new Line());
        line.patterns++;
        line.first = line.first == null ? entry : line.first;
        Impact.Uses uses = impact.uses().get(entry.def());
        if (uses != null) {
          line.selected++;
          line.count += uses.count();
          line.tests.addAll(uses.tests());
        }
      }
    }
  }

  /**
   * A line for each source line with patterns, and then the share that is selected in each file.
   */
  public List<String> text() {
    List<String> lines = new ArrayList<>();
    files.forEach(
        (file, own) ->
            own.forEach((number, line) -> lines.add(file + ":" + number + ": " + describe(line))));
    lines.add("");
    files.forEach((file, own) -> lines.add(share(own.values()) + "  " + file));
    lines.add(
        share(files.values().stream().flatMap(own -> own.values().stream()).toList()) + "  in all");
    return lines;
  }

  private static String describe(Line line) {
    String what =
        line.patterns == 1
            ? String.valueOf(line.first)
            : line.selected == 0
                ? line.patterns + " patterns"
                : line.selected + " of " + line.patterns + " patterns";
    return (line.count == 0 ? "never selected" : ImpactText.uses(line.count, line.tests.size()))
        + ": "
        + what;
  }

  private static String share(Collection<Line> lines) {
    int all = lines.stream().mapToInt(line -> line.patterns).sum();
    int selected = lines.stream().mapToInt(line -> line.selected).sum();
    return String.format(
        Locale.ROOT,
        "%6d of %6d patterns selected (%3d%%)",
        selected,
        all,
        100L * selected / Math.max(1, all));
  }

  /** An LCOV trace file, in which a line's count is how often its patterns are selected. */
  public List<String> lcov() {
    List<String> lines = new ArrayList<>();
    files.forEach(
        (file, own) -> {
          lines.add("TN:");
          lines.add("SF:" + file);
          own.forEach((number, line) -> lines.add("DA:" + number + "," + line.count));
          lines.add("LF:" + own.size());
          lines.add("LH:" + own.values().stream().filter(line -> line.count > 0).count());
          lines.add("end_of_record");
        });
    return lines;
  }
}
