package dev.tdlens.compiler.isel.pattern.order;

import dev.tdlens.compiler.isel.pattern.expand.CompiledDef;
import dev.tdlens.compiler.query.LayeredMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Files each compiled def under some keys, and tells which groups an edit has changed. */
final class Groups<K> {
  private final BiConsumer<CompiledDef, Consumer<K>> keysOf;

  /** A list is never changed once it is here, since forks share it. */
  private final LayeredMap<K, List<CompiledDef>> members;

  /** The function passes on a def's keys, and may repeat one. */
  Groups(BiConsumer<CompiledDef, Consumer<K>> keysOf) {
    this(keysOf, new LayeredMap<>());
  }

  private Groups(
      BiConsumer<CompiledDef, Consumer<K>> keysOf, LayeredMap<K, List<CompiledDef>> members) {
    this.keysOf = keysOf;
    this.members = members;
  }

  Groups<K> fork() {
    return new Groups<>(keysOf, members.fork());
  }

  /** In no order. */
  List<CompiledDef> membersOf(K key) {
    return Objects.requireNonNullElse(members.get(key), List.of());
  }

  /** Returns the keys that have lost or gained a member. */
  Set<K> apply(Turnover turnover) {
    Map<K, List<CompiledDef>> changed = new HashMap<>();
    Function<K, List<CompiledDef>> copy = key -> new ArrayList<>(membersOf(key));
    for (CompiledDef compiled : turnover.removed()) {
      keysOf.accept(compiled, key -> changed.computeIfAbsent(key, copy));
    }
    Set<CompiledDef> removed = new HashSet<>(turnover.removed());
    changed.values().forEach(group -> group.removeIf(removed::contains));
    for (CompiledDef compiled : turnover.added()) {
      keysOf.accept(compiled, key -> add(compiled, changed.computeIfAbsent(key, copy)));
    }
    changed.forEach(this::store);
    return changed.keySet();
  }

  /** A repeated key finds the def at the end of its group. */
  private static void add(CompiledDef compiled, List<CompiledDef> group) {
    if (group.isEmpty() || !group.get(group.size() - 1).equals(compiled)) {
      group.add(compiled);
    }
  }

  private void store(K key, List<CompiledDef> group) {
    if (group.isEmpty()) {
      members.remove(key);
    } else {
      members.put(key, List.copyOf(group));
    }
  }
}
