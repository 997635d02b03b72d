package dev.tdlens.compiler.check.isel;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Searches pattern trees. */
public final class Trees {
  private Trees() {}

  /** The nodes of a result that are instructions, the root first. */
  public static List<PatternNode> instructionsIn(PatternNode result) {
    List<PatternNode> found = new ArrayList<>(2);
    collectInstructions(result, found);
    return found;
  }

  private static void collectInstructions(PatternNode node, List<PatternNode> found) {
    if (node.symbol() instanceof Instruction) {
      found.add(node);
    }
    for (int i = 0; i < node.childCount(); i++) {
      collectInstructions(node.child(i), found);
    }
  }

  /** Visits each node below a root together with its parent. */
  public static void eachEdge(PatternNode parent, BiConsumer<PatternNode, PatternNode> visit) {
    for (int i = 0; i < parent.childCount(); i++) {
      visit.accept(parent, parent.child(i));
      eachEdge(parent.child(i), visit);
    }
  }

  /** Whether some node of a tree passes a test. */
  public static boolean holds(PatternNode tree, Predicate<PatternNode> wanted) {
    boolean found = wanted.test(tree);
    for (int i = 0; !found && i < tree.childCount(); i++) {
      found = holds(tree.child(i), wanted);
    }
    return found;
  }

  /** The instruction of a node that {@link #instructionsIn} gave. */
  public static Instruction instructionOf(PatternNode node) {
    return (Instruction) node.symbol();
  }

  /**
   * The nodes from a root down to the first with a {@code $name}; none if there is no such node.
   */
  public static List<PatternNode> pathTo(String name, PatternNode root) {
    List<PatternNode> path = new ArrayList<>(4);
    extend(path, name, root);
    return path;
  }

  private static boolean extend(List<PatternNode> path, String name, PatternNode node) {
    path.add(node);
    boolean found = name.equals(node.name());
    for (int i = 0; i < node.childCount() && !found; i++) {
      found = extend(path, name, node.child(i));
    }
    if (!found) {
      path.remove(path.size() - 1);
    }
    return found;
  }

  /** Names in quotes, joined as in a sentence. */
  static String listed(List<String> names) {
    return names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(" and "));
  }
}
