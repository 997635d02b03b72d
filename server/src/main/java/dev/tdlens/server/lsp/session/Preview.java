package dev.tdlens.server.lsp.session;

import dev.tdlens.compiler.Interim;
import dev.tdlens.compiler.source.Program;
import dev.tdlens.grammar.text.Location;
import dev.tdlens.grammar.text.SourceFile;
import dev.tdlens.grammar.text.TextChange;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What to show of a large backend before its analysis ends. The findings of the stages that have
 * run are new, and the others are those on show, moved along with their text. So nothing vanishes
 * only to come back.
 *
 * @param news the files in which a finding has come or gone
 */
record Preview(List<Finding> findings, Set<Path> news) {
  static final Preview NONE = new Preview(List.of(), Set.of());

  /** A finding is no news while its rule and its place are the same. */
  private record Spot(String code, Path file, int start) {
    Spot(Finding finding) {
      this(finding.code(), finding.location().file().path(), finding.location().start());
    }
  }

  /** Joins what a stage has found with what it cannot speak of among the findings on show. */
  static Preview of(Interim interim, List<Finding> fresh, List<Finding> onShow) {
    if (fresh.isEmpty()
        && onShow.stream().map(Finding::code).distinct().noneMatch(interim.stage()::gives)) {
      return NONE;
    }
    Set<Spot> spots = fresh.stream().map(Spot::new).collect(Collectors.toSet());
    Set<Spot> come = new HashSet<>(spots);
    List<Finding> all = new ArrayList<>(fresh);
    Set<Path> news = new HashSet<>();
    Map<String, Boolean> given = new HashMap<>();
    Map<SourceFile, Optional<Revision>> revisions = new HashMap<>();
    for (Finding old : onShow) {
      Location place = old.location();
      Optional<Revision> revision =
          revisions.computeIfAbsent(place.file(), file -> Revision.of(file, interim.program()));
      Finding moved = revision.map(now -> old.at(now.carry(place))).orElse(old);
      // A later file may yet bring out an error on a line that was not edited.
      boolean judged =
          given.computeIfAbsent(old.code(), interim.stage()::gives)
              && (interim.stage() != Interim.Stage.EDITED_FILE
                  || revision.filter(now -> now.touches(place)).isPresent());
      if (spots.contains(new Spot(moved))) {
        come.remove(new Spot(moved));
      } else if (judged) {
        news.add(place.file().path());
      } else {
        all.add(moved);
      }
    }
    come.forEach(spot -> news.add(spot.file));
    return new Preview(all, news);
  }

  /** A file as it is now, and how it differs from an older version. */
  private record Revision(SourceFile file, TextChange change) {
    static Optional<Revision> of(SourceFile old, Program program) {
      return program.partsOf(old.path()).stream()
          .map(Program.Part::file)
          .filter(now -> now != old)
          .findFirst()
          .map(now -> new Revision(now, TextChange.between(old.text(), now.text())));
    }

    Location carry(Location place) {
      int start = carry(place.start());
      return new Location(file, start, Math.max(start, carry(place.end())));
    }

    private int carry(int offset) {
      int carried = change.carry(offset);
      return carried < 0 ? change.start() : carried;
    }

    boolean touches(Location place) {
      SourceFile old = place.file();
      return old.lineOf(place.start()) <= old.lineOf(change.end())
          && old.lineOf(place.end()) >= old.lineOf(change.start());
    }
  }
}
