package dev.tdlens.server.fix;

import dev.tdlens.grammar.text.Location;
import dev.tdlens.server.workspace.Finding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The places that some fixes edit, so that no other fix edits them too. */
final class ClaimedText {
  private final Map<Path, NavigableMap<Integer, Location>> byStart = new HashMap<>();

  /** Takes the places of a fix and returns true, unless one of them meets a place that is taken. */
  boolean claim(Finding.Fix fix) {
    List<Location> places = fix.edits().stream().map(Finding.Edit::location).toList();
    if (places.stream().anyMatch(this::isTaken)) {
      return false;
    }
    places.forEach(place -> inFileOf(place).put(place.start(), place));
    return true;
  }

  private boolean isTaken(Location place) {
    NavigableMap<Integer, Location> taken = inFileOf(place);
    return Stream.of(taken.floorEntry(place.start()), taken.higherEntry(place.start()))
        .anyMatch(near -> near != null && Patch.meet(near.getValue(), place));
  }

  private NavigableMap<Integer, Location> inFileOf(Location place) {
    return byStart.computeIfAbsent(Patch.pathOf(place), path -> new TreeMap<>());
  }
}
