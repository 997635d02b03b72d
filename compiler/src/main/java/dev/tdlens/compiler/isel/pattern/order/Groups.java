package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Files each compiled def under some keys, and tells which groups an edit has changed. */
final class Groups<K> {
  private final BiConsumer<CompiledDef, Consumer<K>> keysOf;
  private final Map<K, List<CompiledDef>> members = new HashMap<>();

  /** The function passes on a def's keys, and may repeat one. */
  Groups(BiConsumer<CompiledDef, Consumer<K>> keysOf) {
    this.keysOf = keysOf;
  }

  /** In no order. */
  List<CompiledDef> membersOf(K key) {
    return members.getOrDefault(key, List.of());
  }

  /** Returns the keys that have lost or gained a member. */
  Set<K> apply(Turnover turnover) {
    Set<K> changed = new HashSet<>();
    Set<CompiledDef> removed = new HashSet<>(turnover.removed());
    for (CompiledDef compiled : turnover.removed()) {

      keysOf.accept(compiled, changed::add);
    }
    for (K key : changed) {
      members.computeIfPresent(
          key,
          (same, group) -> group.removeIf(removed::contains) && group.isEmpty() ? null : group);
    }
    for (CompiledDef compiled : turnover.added()) {
      keysOf.accept(compiled, key -> add(key, compiled, changed));
    }
    return changed;
  }

  /** A repeated key finds the def at the end of its group. */
  private void add(K key, CompiledDef compiled, Set<K> changed) {
    List<CompiledDef> group = members.computeIfAbsent(key, unseen -> new ArrayList<>(2));
    if (group.isEmpty() || !group.get(group.size() - 1).equals(compiled)) {
      group.add(compiled);
      changed.add(key);
    }
  }
}
