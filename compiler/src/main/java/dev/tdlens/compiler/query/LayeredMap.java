package dev.tdlens.compiler.query;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A large map that is cheap to fork. Forks share a base that never changes, and each keeps its own
 * changes in a small layer on top. One thread at a time may use it, but any number may fork a fork
 * that nobody changes.
 */
public final class LayeredMap<K, V> {
  /** The layer on top is merged into a new base when it passes this share of the old one. */
  private static final int BASE_PER_CHANGE = 16;

  private Map<K, @Nullable V> base = new HashMap<>();

  /** A null value hides one in the base. */
  private Map<K, @Nullable V> changes = new HashMap<>();

  public @Nullable V get(K key) {
    V changed = changes.get(key);
    if (changed != null) {
      return changed;
    }
    V old = base.get(key);
    return old == null || changes.containsKey(key) ? null : old;
  }

  public void put(K key, V value) {
    changes.put(key, value);
  }

  public void remove(K key) {
    if (base.containsKey(key)) {
      changes.put(key, null);
    } else {
      changes.remove(key);
    }
  }

  /** In no order. */
  public void forEach(BiConsumer<K, V> action) {
    base.forEach(
        (key, value) -> {
          if (value != null && !changes.containsKey(key)) {
            action.accept(key, value);
          }
        });
    changes.forEach(
        (key, value) -> {
          if (value != null) {
            action.accept(key, value);
          }
        });
  }

  /** Keeps only some values. It costs as much as copying the map. */
  public void retain(Predicate<V> wanted) {
    Map<K, @Nullable V> merged = new HashMap<>(base.size() + changes.size());
    forEach(
        (key, value) -> {
          if (wanted.test(value)) {
            merged.put(key, value);
          }
        });
    base = merged;
    changes = new HashMap<>();
  }

  /** A map with the same content. A change to either leaves the other as it is. */
  public LayeredMap<K, V> fork() {
    if (changes.size() > base.size() / BASE_PER_CHANGE) {
      if (base.isEmpty()) {
        base = changes;
        changes = new HashMap<>();
      } else {
        retain(value -> true);
      }
    }
    LayeredMap<K, V> fork = new LayeredMap<>();
    fork.base = base;
    fork.changes = new HashMap<>(changes);
    return fork;
  }
}
