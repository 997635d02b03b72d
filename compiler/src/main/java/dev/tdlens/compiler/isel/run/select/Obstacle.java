package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Edge;
import dev.tdlens.compiler.dag.Node;

/** Why a step fails although the DAG has the shape that the pattern asks for. */
public sealed interface Obstacle {
  /** The value of a node with a chain has other uses, so folding it would repeat its access. */
  record OtherUses(Edge folded) implements Obstacle {}

  /** So has a node between it and the root. */
  record SharedReader(Node folded, Node reader) implements Obstacle {}

  /** The root also depends on the node along another path. */
  record Cycle(Node folded) implements Obstacle {}

  /** The chain runs from the node to the root through a node that is no part of the match. */
  record AccessBetween(Node folded) implements Obstacle {}

  /** A value is compared with the wrong slot, since the table left a node out of its count. */
  record UncountedSlot(Edge value, int slot, Edge held, Node uncounted) implements Obstacle {}
}
