package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntries.DeadDef;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The losers among the entries that compete for one root.
 *
 * @param deadDefs the defs that have all their entries here, and lose with each
 * @param losersWithOtherRoots the defs with a loser here whose fate rests on other rivalries too
 * @param cutShort whether there were too many entries to compare them all
 */
record Rivalry(
    Map<PatternEntry, DeadEntry> losers,
    List<DeadDef> deadDefs,
    List<Def> losersWithOtherRoots,
    boolean cutShort) {
  static Rivalry of(
      String root,
      List<DeadEntry> dead,
      boolean cutShort,
      Function<Def, List<PatternEntry>> entriesOf) {
    Rivalry rivalry = new Rivalry(new HashMap<>(), new ArrayList<>(), new ArrayList<>(), cutShort);
    Set<Def> defs = new LinkedHashSet<>();
    for (DeadEntry loser : dead) {
      rivalry.losers.put(loser.entry(), loser);
      defs.add(loser.entry().def());
    }
    for (Def def : defs) {
      List<PatternEntry> own = entriesOf.apply(def);
      if (own.stream().allMatch(entry -> Roots.of(entry.source()).equals(root))) {
        ifWhollyDead(def, own, rivalry::verdictOn).ifPresent(rivalry.deadDefs::add);
      } else {
        rivalry.losersWithOtherRoots.add(def);
      }
    }
    return rivalry;
  }

  static Optional<DeadDef> ifWhollyDead(
      Def def, List<PatternEntry> entries, Function<PatternEntry, Optional<DeadEntry>> verdicts) {
    List<DeadEntry> shadowed = new ArrayList<>();
    for (PatternEntry entry : entries) {
      Optional<DeadEntry> dead = verdicts.apply(entry);
      if (dead.isEmpty()) {
        return Optional.empty();
      } else if (!dead.get().winners().isEmpty()) {
        shadowed.add(dead.get());
      }
    }
    return Optional.of(new DeadDef(def, List.copyOf(shadowed)));
  }

  Optional<DeadEntry> verdictOn(PatternEntry entry) {
    return Optional.ofNullable(losers.get(entry));
  }
}
