package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.node.Isd;
import dev.tdlens.compiler.machine.node.Opcode;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Indexes sources by the form and type of each node in turn, and finds those that are at least as
 * general as a given one without looking at the others.
 */
final class DiscriminationTree {
  /** Of the sources with one shape, this many of the first and of the last are offered. */
  private static final int MOST_ALIKE = 128;

  /** An immediate with predicates is compared with at most this many literals. */
  private static final int MOST_LITERALS = 32;

  private static final int FEWEST_TO_SPLIT = 32;
  private static final int NO_TYPE = -1;
  private static final int POINTER = -2;

  /** The step to a branch, which is also its key among its siblings. */
  private static final class Branch {
    final Object form;
    final int operands;
    final int type;
    @Nullable Branch only;
    @Nullable Map<Branch, Branch> children;
    List<Branch> literals = List.of();
    boolean hasPointerChild;
    List<Integer> members = List.of();

    Branch(Object form, int operands, int type) {
      this.form = form;
      this.operands = operands;
      this.type = type;
    }

    @Nullable Branch find(Branch key) {
      return children != null ? children.get(key) : key.equals(only) ? only : null;
    }

    Branch findOrAdd(Branch key) {
      Branch found = find(key);
      if (found != null) {
        return found;
      }
      if (only == null) {
        only = key;
      } else {
        children = children == null ? new HashMap<>(Map.of(only, only)) : children;
        children.put(key, key);
      }
      hasPointerChild |= key.type == POINTER;
      if (key.form instanceof Long) {
        literals = with(literals, key);
      }
      return key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Branch that
          && type == that.type
          && operands == that.operands
          && form.equals(that.form);
    }

    @Override
    public int hashCode() {
      return (form.hashCode() * 31 + operands) * 509 + type;
    }
  }

  private final Branch root = new Branch(Shapes.OPEN, 0, NO_TYPE);
  private boolean cutShort;

  private static <T> List<T> with(List<T> list, T element) {
    List<T> longer = list.isEmpty() ? new ArrayList<>(2) : list;
    longer.add(element);
    return longer;
  }

  /**
   * Splits entries by the type of their root, in their order, if then no search can lead from one
   * group to another.
   */
  static Collection<List<PatternEntry>> apart(List<PatternEntry> entries) {
    if (entries.size() < FEWEST_TO_SPLIT) {
      return List.of(entries);
    }
    Map<Integer, List<PatternEntry>> byType = new LinkedHashMap<>();
    for (PatternEntry entry : entries) {
      byType.computeIfAbsent(typeOf(entry.source()), type -> new ArrayList<>()).add(entry);
    }
    return byType.containsKey(POINTER) ? List.of(entries) : byType.values();
  }

  void add(Flattened source, int rank) {
    Branch branch = root;
    for (int at = 0; at < source.size(); at++) {
      PatternNode node = source.node(at);
      branch = branch.findOrAdd(new Branch(Shapes.formOf(node), operandsOf(node), typeOf(node)));
    }
    branch.members = with(branch.members, rank);
  }

  /** The ranks, in order, of the sources whose forms and types may take all that one matches. */
  List<Integer> generalisations(Flattened source) {
    List<Integer> ranks = new ArrayList<>();
    cutShort = false;
    search(root, source, 0, ranks);
    ranks.sort(null);
    return ranks;
  }

  /** Whether the last search has left out some sources, for there being too many. */
  boolean wasCutShort() {
    return cutShort;
  }

  private void search(Branch branch, Flattened source, int at, List<Integer> ranks) {
    if (at == source.size()) {
      int count = branch.members.size();
      cutShort |= count > 2 * MOST_ALIKE;
      int head = Math.min(count, MOST_ALIKE);
      ranks.addAll(branch.members.subList(0, head));
      ranks.addAll(branch.members.subList(Math.max(head, count - MOST_ALIKE), count));
      return;
    }
    PatternNode node = source.node(at);
    Object form = Shapes.formOf(node);
    int type = typeOf(node);
    follow(branch, new Branch(form, operandsOf(node), type), source, at + 1, ranks);
    if (form != Shapes.OPEN) {
      follow(branch, new Branch(Shapes.OPEN, 0, type), source, source.end(at), ranks);
    }
    if (node.is(Atom.Kind.CONDITION_CODE)) {
      follow(branch, new Branch(Isd.CONDCODE, 0, type), source, at + 1, ranks);
    } else if (node.symbol() instanceof Symbol.Literal) {
      Opcode kind = source.kindOfLiteral(at);
      if (kind != null) {
        follow(branch, new Branch(kind, 0, type), source, at + 1, ranks);
      }
    } else if (!node.predicates().isEmpty() && Shapes.isImmediate(node)) {
      cutShort |= branch.literals.size() > MOST_LITERALS;
      for (Branch literal :
          branch.literals.subList(0, Math.min(branch.literals.size(), MOST_LITERALS))) {
        if (literal.type == type) {
          search(literal, source, at + 1, ranks);
        }
      }
    }
  }

  /**
   * Takes a step, and the same step for a pointer, whose type the matcher mostly leaves untested.
   */
  private void follow(Branch from, Branch step, Flattened source, int next, List<Integer> ranks) {
    Branch exact = from.find(step);
    if (exact != null) {
      search(exact, source, next, ranks);
    }
    if (from.hasPointerChild && step.type >= 0) {
      follow(from, new Branch(step.form, step.operands, POINTER), source, next, ranks);
    }
  }

  /** A chain shifts the operands, so it is part of their count. */
  private static int operandsOf(PatternNode node) {
    return 2 * Shapes.arityOf(node) + (node.has(NodeProperty.HAS_CHAIN) ? 1 : 0);
  }

  private static int typeOf(PatternNode node) {
    if (node.typeCount() == 0) {
      return NO_TYPE;
    }
    ValueType type = node.type(0);
    return type.isPointer() ? POINTER : type.number();
  }
}
