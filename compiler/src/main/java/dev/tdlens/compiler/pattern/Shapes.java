package dev.tdlens.compiler.pattern;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compares trees, whatever their places in the source. */
final class Shapes {
  private Shapes() {}

  /**
   * Whether LLVM takes two sources for the same ({@code isIsomorphicTo}). Names count only on
   * leaves of the first whose names repeat, so the relation is not symmetric.
   */
  static boolean sameSource(PatternNode a, PatternNode b, List<String> repeated) {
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

  /** Whether two entries have the same source and result, once names are changed to agree. */
  static boolean sameRewrite(PatternEntry a, PatternEntry b) {
    Map<String, String> renaming = new HashMap<>();
    return renames(a.source(), b.source(), renaming)
        && renaming.size() == new HashSet<>(renaming.values()).size()
        && builds(a.result(), b.result(), renaming);
  }

  private static boolean renames(PatternNode a, PatternNode b, Map<String, String> renaming) {
    String from = a.name();
    String to = b.name();
    boolean same =
        sameNode(a, b)
            && ((from == null || to == null)
                ? from == null && to == null
                : to.equals(renaming.computeIfAbsent(from, key -> to)));
    for (int i = 0; same && i < a.childCount(); i++) {
      same = renames(a.child(i), b.child(i), renaming);
    }
    return same;
  }

  /** A hash on which the results of the {@link #sameRewrite same rewrite} agree. */
  static int resultHash(PatternNode node) {
    int hash = node.name() == null ? node.symbol().hashCode() : 0;
    for (int i = 0; node.name() == null && i < node.childCount(); i++) {
      hash = 31 * hash + resultHash(node.child(i));
    }
    return hash;
  }

  /** In a result, {@code $x} and {@code GPR:$x} are the same operand. */
  private static boolean builds(PatternNode a, PatternNode b, Map<String, String> renaming) {
    if (a.name() != null || b.name() != null) {
      return a.name() != null
          && Objects.equals(renaming.get(a.name()), b.name())
          && a.machineOperandCount() == b.machineOperandCount()
          && a.is("imm") == b.is("imm");
    }
    boolean same = a.symbol().equals(b.symbol()) && sameOutline(a, b);
    for (int i = 0; same && i < a.childCount(); i++) {
      same = builds(a.child(i), b.child(i), renaming);
    }
    return same;
  }
}
