package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PredicateCall;
import dev.tdlens.compiler.isel.pattern.tree.ScopedName;
import dev.tdlens.compiler.machine.NodePredicate;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Compares the predicates of two nodes without reading their C++. */
final class NodeTests {
  private NodeTests() {}

  /** Whether a node that passes the predicates of {@code known} passes those of {@code asked}. */
  static boolean imply(PatternNode known, PatternNode asked) {
    for (PredicateCall call : asked.predicates()) {
      if (!imply(known.predicates(), call.predicate())) {
        return false;
      }
    }
    return true;
  }

  /** Whether predicates that read operands by name find {@code known} where they find the other. */
  static boolean nameAlike(PatternNode known, PatternNode asked) {
    for (ScopedName name : asked.scopedNames()) {
      if (known.scopedNames().stream().noneMatch(own -> own.name().equals(name.name()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean imply(List<PredicateCall> known, NodePredicate asked) {
    for (PredicateCall call : known) {
      if (call.predicate().codeKey().equals(asked.codeKey())) {
        return true;
      }
    }
    return asked.code().isEmpty() && implyBuiltIn(known, asked);
  }

  private static boolean implyBuiltIn(List<PredicateCall> known, NodePredicate asked) {
    Set<NodePredicate.Check> checks = EnumSet.noneOf(NodePredicate.Check.class);
    List<Long> spaces = asked.addressSpaces();
    boolean type = asked.memoryType() == null;
    boolean scalar = asked.scalarMemoryType() == null;
    boolean space = spaces == null;
    long alignment = 0;
    for (PredicateCall call : known) {
      NodePredicate fact = call.predicate();
      checks.addAll(fact.checks());
      type |= fact.memoryType() == asked.memoryType();
      scalar |= fact.scalarMemoryType() == asked.scalarMemoryType();
      space |=
          spaces != null
              && fact.addressSpaces() != null
              && spaces.containsAll(fact.addressSpaces());
      alignment = Math.max(alignment, fact.minAlignment());
    }
    return type
        && scalar
        && space
        && alignment >= asked.minAlignment()
        && checks.containsAll(asked.checks());
  }
}
