package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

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

  private final Map<String, Rivalry> rivalries;
  private final Selectors selectors;
  private final List<DeadDef> defs = new ArrayList<>();

  DeadEntries(
      Map<String, Rivalry> rivalries,
      Selectors selectors,
      Function<Def, List<PatternEntry>> entriesOf) {
    this.rivalries = rivalries;
    this.selectors = selectors;
    Set<Def> spread = new LinkedHashSet<>();
    for (Rivalry rivalry : rivalries.values()) {
      defs.addAll(rivalry.deadDefs());
      spread.addAll(rivalry.losersWithOtherRoots());
    }
    for (Def def : spread) {
      Rivalry.ifWhollyDead(def, entriesOf.apply(def), this::of).ifPresent(defs::add);
    }
  }

  /** The backend's selectors. These entries are dead in SelectionDAG's table. */
  public Selectors selectors() {
    return selectors;
  }

  public Optional<DeadEntry> of(PatternEntry entry) {
    Rivalry rivalry = rivalries.get(Roots.of(entry.source()));
    return rivalry == null ? Optional.empty() : rivalry.verdictOn(entry);
  }

  /** Why none of the entries that share a row can win: the verdict on one that is tried. */
  public Optional<DeadEntry> ofAll(List<PatternEntry> entries) {
    List<DeadEntry> verdicts = entries.stream().flatMap(entry -> of(entry).stream()).toList();
    return verdicts.size() < entries.size()
        ? Optional.empty()
        : verdicts.stream().min(Comparator.comparing(dead -> dead.winners().isEmpty()));
  }

  /** Those of the entries of a {@linkplain Roots root} that are not proven dead. */
  public List<PatternEntry> liveAmong(String root, List<PatternEntry> entries) {
    Rivalry rivalry = rivalries.get(root);
    return rivalry == null || rivalry.losers().isEmpty()
        ? entries
        : entries.stream().filter(entry -> !rivalry.losers().containsKey(entry)).toList();
  }

  /** The roots that may have more dead entries, as they have too many to compare them all. */
  public List<String> unfinishedRoots() {
    return rivalries.entrySet().stream()
        .filter(each -> each.getValue().cutShort())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  public List<DeadDef> defs() {
    return Collections.unmodifiableList(defs);
  }
}
