package dev.tdlens.compiler.record;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a record derives from. It shares its parents' and is written out only on demand,
 * so a long chain of classes costs no more than its length. Any thread may read it.
 */
final class Ancestry {
  static final Ancestry NONE = new Ancestry();

  /** The ancestors that the record had already, and those of the class that it then inherited. */
  private final @Nullable Ancestry before;

  private final @Nullable Ancestry inherited;
  private final String className;
  private final int size;

  private volatile @Nullable List<String> list;
  private volatile @Nullable Set<String> set;

  private Ancestry() {
    before = null;
    inherited = null;
    className = "";
    size = 0;
    list = List.of();
  }

  Ancestry(Ancestry before, Ancestry inherited, String className) {
    this.before = before;
    this.inherited = inherited;
    this.className = className;
    size = 1 + before.size + inherited.size;
  }

  int size() {
    return size;
  }

  boolean contains(String name) {
    Set<String> names = set;
    if (names == null) {
      names = new HashSet<>(list());
      set = names;
    }
    return names.contains(name);
  }

  /** Each ancestor after its own. */
  List<String> list() {
    List<String> names = list;
    if (names == null) {
      names = writeOut();
      list = names;
    }
    return names;
  }

  private List<String> writeOut() {
    String[] names = new String[size];
    int at = size;
    Deque<Ancestry> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Ancestry next = pending.pop();
      if (next.before != null && next.inherited != null) {
        names[--at] = next.className;
        pending.push(next.before);
        pending.push(next.inherited);
      }
    }
    return List.of(names);
  }
}
