package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.ListValue;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the instructions ask of every model. Most edits of an instruction leave it equal.
 *
 * @param effects each {@code SchedRW} list
 * @param itineraries each itinerary class
 * @param soleItineraries those that some instruction has without any write
 */
public record Demands(Set<List<Def>> effects, Set<Def> itineraries, Set<Def> soleItineraries) {
  public static Demands of(List<Def> instructions) {
    Demands all = new Demands(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    Set<ListValue> seen = new HashSet<>();
    for (Def instruction : instructions) {
      if (instruction.find("SchedRW") instanceof ListValue list && seen.add(list)) {
        all.effects.add(instruction.defs("SchedRW"));
      }
      Def itinerary = Timetable.itineraryOf(instruction);
      if (itinerary != null) {
        all.itineraries.add(itinerary);
        if (Timetable.ownWrites(instruction).isEmpty()) {
          all.soleItineraries.add(itinerary);
        }
      }
    }
    return all;
  }
}
