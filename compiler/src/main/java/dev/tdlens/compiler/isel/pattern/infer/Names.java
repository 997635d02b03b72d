package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code $names} in trees. */
public final class Names {
  private Names() {}

  /** The names as they are written, with their {@code $}. */
  public static List<String> written(Collection<String> names) {
    return names.stream().map(name -> "$" + name).toList();
  }

  /** Adds each named node of a tree to the list for its name, parents first. */
  public static void collect(DraftNode node, Map<String, List<DraftNode>> byName) {
    if (node.name != null) {
      byName.computeIfAbsent(node.name, key -> new ArrayList<>(2)).add(node);
    }
    for (DraftNode child : node.children) {
      collect(child, byName);
    }
  }

  /** The names that more than one leaf of a tree has. */
  public static List<String> repeatedOnLeaves(PatternNode tree) {
    Map<String, Boolean> repeats = new HashMap<>();
    noteLeaves(tree, repeats);
    repeats.values().removeIf(repeated -> !repeated);
    return repeats.isEmpty() ? List.of() : List.copyOf(repeats.keySet());
  }

  private static void noteLeaves(PatternNode node, Map<String, Boolean> repeats) {
    String name = node.name();
    if (name != null && node.isLeaf() && node.def() != null) {
      repeats.put(name, repeats.containsKey(name));
    }
    for (int i = 0; i < node.childCount(); i++) {
      noteLeaves(node.child(i), repeats);
    }
  }
}
