package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import dev.tdlens.compiler.record.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the overlaps that LLVM rejects even in a model that allows overlaps. LLVM keeps together
 * the instructions that nothing has told apart, and lets a second {@code InstRW} pass only if that
 * names all of such a class.
 */
public final class ClassSplits {
  private record Traits(Value itinerary, List<Def> writes, List<Def> reads) {}

  private final int[] classOf;
  private final List<Integer> sizes = new ArrayList<>();

  private ClassSplits(List<Def> instructions, NameTree tree) {
    classOf = new int[tree.names().size()];
    Map<Traits, Integer> classes = new HashMap<>();
    for (Def instruction : instructions) {
      List<Def> effects = instruction.isSet("SchedRW") ? instruction.defs("SchedRW") : List.of();
      Traits traits =
          new Traits(
              instruction.get("Itinerary"),
              Timetable.ownWrites(instruction),
              effects.stream().filter(each -> !each.isA("SchedWrite")).toList());
      int known = classes.computeIfAbsent(traits, key -> newClass(0));
      classOf[tree.placeOf(instruction.name())] = known;
      sizes.set(known, sizes.get(known) + 1);
    }
  }

  /** The overlaps whose later {@code InstRW} splits a class that the earlier one has. */
  public static Set<Overrides.Overlap> among(Overrides overrides, List<Def> instructions) {
    ClassSplits splits = new ClassSplits(instructions, overrides.tree());
    Set<Overrides.Overlap> found = new HashSet<>();
    overrides
        .members()
        .forEach(
            (instRw, members) -> {
              for (int moved : splits.split(members)) {
                Def first = overrides.at(moved, instRw.def("SchedModel"));
                if (first != null && first != instRw) {
                  found.add(new Overrides.Overlap(first, instRw));
                }
              }
            });
    return found;
  }

  private int newClass(int size) {
    sizes.add(size);
    return sizes.size() - 1;
  }

  /** Takes some instructions out of the classes that they do not fill, and returns those. */
  private int[] split(int[] members) {
    Map<Integer, Integer> counts = new HashMap<>();
    for (int member : members) {
      counts.merge(classOf[member], 1, Integer::sum);
    }
    Map<Integer, Integer> successors = new HashMap<>();
    counts.forEach(
        (old, count) -> {
          if (count < sizes.get(old)) {
            sizes.set(old, sizes.get(old) - count);
            successors.put(old, newClass(count));
          }
        });
    int[] moved =
        IntStream.of(members).filter(each -> successors.containsKey(classOf[each])).toArray();
    for (int member : moved) {
      classOf[member] = successors.getOrDefault(classOf[member], 0);
    }
    return moved;
  }
}
