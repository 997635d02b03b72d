package dev.tdlens.compiler.record;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A growing list of defs that keeps each one's serial and layout beside it. A pass over all defs
 * after an edit then reads three arrays in order, and not a quarter of a million scattered objects.
 */
public final class DefList {
  private Def[] defs;
  private int[] serials;
  private Layout[] layouts;
  private int size;

  public DefList(int capacity) {
    defs = new Def[capacity];
    serials = new int[capacity];
    layouts = new Layout[capacity];
  }

  public int size() {
    return size;
  }

  public Def get(int index) {
    return defs[index];
  }

  public int serialAt(int index) {
    return serials[index];
  }

  public Layout layoutAt(int index) {
    return layouts[index];
  }

  /** The defs that are in the list now. */
  List<Def> asList() {
    return Collections.unmodifiableList(Arrays.asList(defs).subList(0, size));
  }

  public void add(Def def) {
    makeRoom(1);
    defs[size] = def;
    serials[size] = def.serial();
    layouts[size++] = def.layout();
  }

  public void addAll(DefList more) {
    makeRoom(more.size);
    System.arraycopy(more.defs, 0, defs, size, more.size);
    System.arraycopy(more.serials, 0, serials, size, more.size);
    System.arraycopy(more.layouts, 0, layouts, size, more.size);
    size += more.size;
  }

  private void makeRoom(int more) {
    if (size + more > defs.length) {
      int capacity = Math.max(size + more, defs.length * 2);
      defs = Arrays.copyOf(defs, capacity);
      serials = Arrays.copyOf(serials, capacity);
      layouts = Arrays.copyOf(layouts, capacity);
    }
  }
}
