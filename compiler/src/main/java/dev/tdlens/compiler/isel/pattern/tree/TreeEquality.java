package dev.tdlens.compiler.isel.pattern.tree;

import java.util.List;
import java.util.Objects;

/** Compares trees, whatever their places in the source. */
public final class TreeEquality {
  private TreeEquality() {}

  /**
   * Whether LLVM takes two sources for the same ({@code isIsomorphicTo}). Names count only on
   * leaves of the first whose names repeat, so the relation is not symmetric.
   */
  public static boolean sameSource(PatternNode a, PatternNode b, List<String> repeated) {
    if (a == b) {
      return true;
    }
    if (!sameNode(a, b)) {
      return false;
    }
    String name = a.name();
    if (name != null && a.isLeaf() && repeated.contains(name)) {
      return name.equals(b.name());
    }
    for (int i = 0; i < a.childCount(); i++) {
      if (!sameSource(a.child(i), b.child(i), repeated)) {
        return false;
      }
    }
    return true;
  }

  private static boolean sameNode(PatternNode a, PatternNode b) {
    return a.shapeHash() == b.shapeHash()
        && a.symbol().equals(b.symbol())
        && a.isLeaf() == b.isLeaf()
        && sameOutline(a, b)
        && a.predicates().equals(b.predicates())
        && Objects.equals(a.transform(), b.transform());
  }

  private static boolean sameOutline(PatternNode a, PatternNode b) {
    boolean same = a.childCount() == b.childCount() && a.typeCount() == b.typeCount();
    for (int i = 0; same && i < a.typeCount(); i++) {
      same = a.typeSet(i).means(b.typeSet(i));
    }
    return same;
  }
}
