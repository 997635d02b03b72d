package dev.tdlens.compiler.dag;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which nodes of a DAG depend on which others, directly or not. */
public final class Dependences {
  private Dependences() {}

  /** The given nodes and all that they read. */
  public static Set<Node> reachableFrom(Collection<Node> starts) {
    Set<Node> reached = new HashSet<>(starts);
    Deque<Node> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      for (Edge operand : pending.pop().operands()) {
        if (reached.add(operand.node())) {
          pending.push(operand.node());
        }
      }
    }
    return reached;
  }

  /**
   * Whether one of the readers depends on one of the sources, other than through a node to avoid.
   * The search goes from the sources to their users, and no further than the readers' ranks.
   */
  public static boolean exist(Collection<Node> sources, Set<Node> readers, @Nullable Node avoided) {
    int highest = -1;
    for (Node reader : readers) {
      highest = Math.max(highest, reader.rank());
    }
    Set<Node> seen = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(sources);
    while (!pending.isEmpty()) {
      for (Use use = pending.pop().firstUse; use != null; use = use.next) {
        Node user = use.user;
        if (user == null || user == avoided || user.rank() > highest) {
          continue;
        }
        if (readers.contains(user)) {
          return true;
        } else if (seen.add(user)) {
          pending.push(user);
        }
      }
    }
    return false;
  }
}
