package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Node;

/**
 * Hears what the {@link Selector} does, as it happens. The selector itself keeps no record and
 * builds no text, so a listener pays only for what it wants. The nodes are live: a listener that
 * needs one as it is now must print or copy it at once.
 */
public interface SelectionListener {
  /** Hears nothing. */
  SelectionListener NONE = new SelectionListener() {};

  /**
   * The table starts on a node. If no entry matches, it may start on it again and take one more
   * opaque complex pattern to pass; only the last attempt counts.
   */
  default void attempting(Node node) {}

  /** A row ran, by its index in the table, and looked at a node. */
  default void ran(int row, Node subject, boolean passed) {}

  /** A step is about to fail for a reason that its row does not tell. */
  default void obstructed(Obstacle obstacle) {}

  /** An entry matched, and its result has taken the node's place. */
  default void selected(Replacement replacement) {}

  /** No entry matches the node, which stays as it is. */
  default void unselected(Node node) {}
}
