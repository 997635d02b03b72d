package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.reach.DeadEntries.DeadDef;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The entries that compete for one root, and the losers among them. Immutable. */
final class Rivalry {
  private final List<PatternEntry> entries;
  private final IdentityHashMap<PatternEntry, DeadEntry> losers;
  private final List<DeadDef> deadDefs = new ArrayList<>();
  private final List<Def> losersWithOtherRoots = new ArrayList<>();

  Rivalry(String root, List<PatternEntry> entries, List<DeadEntry> dead, PatternSet patterns) {
    this.entries = entries;
    losers = new IdentityHashMap<>(dead.size());
    Set<Def> defs = new LinkedHashSet<>();
    for (DeadEntry loser : dead) {
      losers.put(loser.entry(), loser);
      defs.add(loser.entry().def());
    }
    for (Def def : defs) {
      List<PatternEntry> own = patterns.entriesOf(def);
      if (own.stream().allMatch(entry -> Roots.of(entry.source()).equals(root))) {
        ifWhollyDead(def, own, this::verdictOn).ifPresent(deadDefs::add);
      } else {
        losersWithOtherRoots.add(def);
      }
    }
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

  /** In table order. */
  List<PatternEntry> entries() {
    return entries;
  }

  Optional<DeadEntry> verdictOn(PatternEntry entry) {
    return Optional.ofNullable(losers.get(entry));
  }

  /** The defs that have all their entries here, and lose with each. */
  List<DeadDef> deadDefs() {
    return deadDefs;
  }

  /** The defs with a loser here whose fate rests on other rivalries too. */
  List<Def> losersWithOtherRoots() {
    return losersWithOtherRoots;
  }
}
