package dev.tdlens.compiler.isel.run.select;

import dev.tdlens.compiler.dag.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The sentences in which a narration speaks of nodes. */
final class Wording {
  private Wording() {}

  /** As in {@code t3 (load), t5 (add)}. */
  static String names(List<Node> nodes) {
    return nodes.stream().map(Wording::name).collect(Collectors.joining(", "));
  }

  static String name(Node node) {
    return node.name() + " (" + node.title() + ")";
  }

  static String of(Obstacle obstacle) {
    if (obstacle instanceof Obstacle.OtherUses shared) {
      return notFolded(
          shared.folded().node(), "its value has " + shared.folded().useCount() + " uses");
    } else if (obstacle instanceof Obstacle.SharedReader shared) {
      return notFolded(
          shared.folded(), shared.reader().name() + ", which reads it, has other users");
    } else if (obstacle instanceof Obstacle.Cycle cycle) {
      return notFolded(cycle.folded(), "the instruction would then depend on itself");
    } else if (obstacle instanceof Obstacle.AccessBetween between) {
      return notFolded(between.folded(), "another access lies between it and its user");
    }
    Obstacle.UncountedSlot slip = (Obstacle.UncountedSlot) obstacle;
    return "A pattern that uses %s twice is passed over: #%d holds %s instead, since the table does not count the slot of %s, an inner node with a glue result."
        .formatted(slip.value(), slip.slot(), slip.held(), name(slip.uncounted()));
  }

  private static String notFolded(Node node, String reason) {
    return name(node) + " is not folded: " + reason + ".";
  }

  /** What was built, removed and left. */
  static List<String> effectsOf(Replacement done) {
    List<String> effects = new ArrayList<>();
    for (Node built : done.built()) {
      effects.add((built == done.root() ? "Morphed in place: " : "Created: ") + built);
    }
    List<Node> orphans = done.removed().stream().filter(node -> !node.isInline()).toList();
    if (!orphans.isEmpty()) {
      effects.add("Left without users, and removed: " + names(orphans) + ".");
    }
    for (Node inner : done.covered()) {
      if (inner != done.root() && !inner.isInline() && !inner.isRemoved()) {
        String readers =
            inner.users().isEmpty() ? "it is a result" : "read by " + names(inner.users());
        effects.add(name(inner) + " is part of the match, but stays: " + readers + ".");
      }
    }
    return effects;
  }
}
