package dev.tdlens.compiler.check.reach;

import dev.tdlens.compiler.pattern.PatternEntry;
import dev.tdlens.compiler.pattern.PatternSet;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The entries that can never win, after one edit. Immutable; any thread may read it. */
public final class DeadEntries {
  /**
   * A def none of whose entries can win.
   *
   * @param shadowed those of its entries that some subtarget would try, as written first
   */
  public record DeadDef(Def def, List<DeadEntry> shadowed) {
    @Override
    public int hashCode() {
      return def.hashCode();
    }
  }

  private final Map<String, List<PatternEntry>> byRoot;
  private final IdentityHashMap<PatternEntry, DeadEntry> byEntry;
  private final List<DeadDef> defs = new ArrayList<>();

  DeadEntries(PatternSet patterns, Map<String, List<PatternEntry>> byRoot, List<DeadEntry> all) {
    this.byRoot = byRoot;
    byEntry = new IdentityHashMap<>(all.size());
    all.forEach(dead -> byEntry.put(dead.entry(), dead));
    Set<Def> seen = new HashSet<>();
    for (DeadEntry dead : all) {
      Def def = dead.entry().def();
      if (seen.add(def)) {
        addIfWhollyDead(def, patterns.entriesOf(def));
      }
    }
  }

  private void addIfWhollyDead(Def def, List<PatternEntry> entries) {
    List<DeadEntry> shadowed = new ArrayList<>();
    for (PatternEntry entry : entries) {
      DeadEntry dead = byEntry.get(entry);
      if (dead == null) {
        return;
      } else if (!dead.winners().isEmpty()) {
        shadowed.add(dead);
      }
    }
    defs.add(new DeadDef(def, List.copyOf(shadowed)));
  }

  public Optional<DeadEntry> of(PatternEntry entry) {
    return Optional.ofNullable(byEntry.get(entry));
  }

  public List<DeadDef> defs() {
    return List.copyOf(defs);
  }

  /** The entries, dead or not, that test their root for an opcode, in table order. */
  public List<PatternEntry> rootedAt(String opcode) {
    List<PatternEntry> entries = byRoot.getOrDefault(opcode, List.of());
    return untested().isEmpty()
        ? entries
        : entries.stream().filter(entry -> !Shapes.isOpen(entry.source())).toList();
  }

  /** The entries that do not test their root's opcode, in table order. */
  public List<PatternEntry> untested() {
    return byRoot.getOrDefault(Shapes.OPEN, List.of());
  }
}
