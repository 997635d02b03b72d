package dev.tdlens.compiler.eval.memo;

import dev.tdlens.compiler.query.LayeredMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One cell for each key that was ever asked for, so that a failed lookup is a read too. */
public final class CellTable<K, T> {
  private final Journal journal;
  private final LayeredMap<K, Cell<T>> cells;
  private Consumer<? super K> onNewKey = key -> {};

  public CellTable(Journal journal) {
    this.journal = journal;
    cells = new LayeredMap<>();
  }

  /** The same cells, for a fork of the original's journal. */
  public CellTable(CellTable<K, T> original, Journal journal) {
    this.journal = journal;
    cells = original.cells.fork();
  }

  public void tellOfNewKeys(Consumer<? super K> listener) {
    onNewKey = listener;
  }

  /** Visits each key that has a cell, with the cell's slot. */
  public void forEachSlot(ObjIntConsumer<K> visit) {
    cells.forEach((key, cell) -> visit.accept(key, cell.slot));
  }

  public Cell<T> cell(K key) {
    Cell<T> cell = cells.get(key);
    if (cell == null) {
      onNewKey.accept(key);
      cell = journal.newCell();
      cells.put(key, cell);
    }
    return cell;
  }

  public @Nullable T read(K key) {
    return journal.read(cell(key));
  }

  /** A key's value now, without depending on it. */
  public @Nullable T peek(K key) {
    Cell<T> cell = cells.get(key);
    return cell == null ? null : journal.peek(cell);
  }

  public void write(K key, T value) {
    journal.write(cell(key), value);
  }

  /** The keys that have a value now, in no order, without depending on them. */
  public List<K> presentKeys() {
    List<K> keys = new ArrayList<>();
    forEachPresent((key, value) -> keys.add(key));
    return keys;
  }

  /** Visits the keys that have a value now, in no order, without depending on them. */
  public void forEachPresent(BiConsumer<K, T> visit) {
    cells.forEach(
        (key, cell) -> {
          T value = journal.peek(cell);
          if (value != null) {
            visit.accept(key, value);
          }
        });
  }

  /** Forgets the cells that the journal has just {@linkplain Journal#sweep swept} away. */
  public void sweep() {
    cells.retain(journal::isKept);
  }
}
