package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.logic.Condition;
import dev.tdlens.compiler.logic.IntegerSet;
import dev.tdlens.compiler.logic.Proposition;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An entry's source with its nodes numbered in the order in which the matcher visits them. */
final class Flattened {
  final PatternEntry entry;
  private final PatternNode[] nodes;
  private final int[] parents;
  private final int[] ends;
  private int @Nullable [] namesakes;
  private @Nullable Condition availability;
  private @Nullable IntegerSet @Nullable [] constants;
  private long[][] bounds = {};

  Flattened(PatternEntry entry) {
    this.entry = entry;
    int size = sizeOf(entry.source());
    nodes = new PatternNode[size];
    parents = new int[size];
    ends = new int[size];
    add(entry.source(), 0, -1);
  }

  private static int sizeOf(PatternNode node) {
    int size = 1;
    for (int i = Shapes.arityOf(node) - 1; i >= 0; i--) {
      size += sizeOf(node.child(i));
    }
    return size;
  }

  private int add(PatternNode node, int at, int parent) {
    nodes[at] = node;
    parents[at] = parent;
    int end = at + 1;
    for (int i = 0, count = Shapes.arityOf(node); i < count; i++) {
      end = add(node.child(i), end, at);
    }
    ends[at] = end;
    return end;
  }

  int size() {
    return nodes.length;
  }

  PatternNode node(int at) {
    return nodes[at];
  }

  /** For each position here, the same place in a source that is at least as specific. */
  int[] placesIn(Flattened later) {
    int[] places = new int[nodes.length];
    for (int at = 0, place = 0; at < places.length; at++) {
      places[at] = place;
      place = Roots.isOpen(nodes[at]) ? later.end(place) : place + 1;
    }
    return places;
  }

  /** The subtargets that try the entry. */
  Condition availability(CppFacts cpp) {
    if (availability == null) {
      availability = cpp.conditions().of(entry.availability());
    }
    return availability;
  }

  /** What a constant accepts; null for another node, or if unreadable code has a say. */
  @Nullable IntegerSet exactConstants(int at, CppFacts cpp) {
    if (constants == null) {
      constants = new IntegerSet[nodes.length];
      bounds = new long[nodes.length][];
      for (int i = 0; i < nodes.length; i++) {
        IntegerSet all =
            Immediates.isConstant(nodes[i]) ? Immediates.acceptedBy(nodes[i], cpp) : null;
        constants[i] = all != null && all.isExact() ? all : null;
      }
    }
    return constants[at];
  }

  /** Whether the node at a position is a constant that surely rejects a value in a subtarget. */
  boolean rejects(int at, long value, Predicate<Proposition> subtarget, CppFacts cpp) {
    IntegerSet accepted = isLooseMask(at) ? null : exactConstants(at, cpp);
    if (accepted == null) {
      return false;
    } else if (bounds[at] == null) {
      bounds[at] = accepted.bounds();
    }
    return value < bounds[at][0] || value > bounds[at][1] || !accepted.contains(value, subtarget);
  }

  /** The first position after a node's subtree. */
  int end(int at) {
    return ends[at];
  }

  /** The first position with the same {@code $name}; the matcher tests that both hold one value. */
  int firstNamesake(int at) {
    if (namesakes == null) {
      namesakes = new int[nodes.length];
      Map<String, Integer> first = new HashMap<>();
      for (int i = 0; i < nodes.length; i++) {
        String name = nameOf(nodes[i]);
        Integer earlier = name == null ? null : first.putIfAbsent(name, i);
        namesakes[i] = earlier == null ? i : earlier;
      }
    }
    return namesakes[at];
  }

  /** A complex pattern that is written as an operator goes by the names of its results. */
  private static @Nullable String nameOf(PatternNode node) {
    return node.childCount() == Shapes.arityOf(node)
        ? node.name()
        : node.children().stream().map(PatternNode::name).collect(Collectors.joining(":"));
  }

  /** The opcode of the node that a literal matches; see {@link Shapes#constantUnder}. */
  @Nullable Opcode kindOfLiteral(int at) {
    if (at == 0) {
      return Isd.CONSTANT;
    }
    int index = 0;
    for (int sibling = parents[at] + 1; sibling < at; sibling = ends[sibling]) {
      index++;
    }
    return Shapes.constantUnder(nodes[parents[at]], index);
  }

  boolean isLooseMask(int at) {
    return at > 0
        && nodes[at].symbol() instanceof Symbol.Literal
        && ends[parents[at]] == at + 1
        && Shapes.hasLooseMask(nodes[parents[at]]);
  }

  int chainCount() {
    int count = 0;
    for (PatternNode node : nodes) {
      count += node.has(NodeProperty.HAS_CHAIN) ? 1 : 0;
    }
    return count;
  }
}
