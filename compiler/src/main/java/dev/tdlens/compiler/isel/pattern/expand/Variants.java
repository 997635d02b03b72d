package dev.tdlens.compiler.isel.pattern.expand;

import dev.tdlens.compiler.isel.pattern.infer.Compilation;
import dev.tdlens.compiler.isel.pattern.read.Combinations;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.TreeEquality;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.NodeProperty;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The forms that a source takes by commuting and reassociating, in the order LLVM makes them. */
final class Variants {
  /** The orders of three operands: the pair that is grouped, then the one left over. */
  private static final int[][] GROUPINGS = {
    {0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}
  };

  private final Compilation work;
  private final List<String> repeatedNames;
  private long tried;

  Variants(Compilation work, List<String> repeatedNames) {
    this.work = work;
    this.repeatedNames = repeatedNames;
  }

  /** Whether any operator of a tree lets its operands move. */
  static boolean mayHave(PatternNode node) {
    boolean found =
        firstCommuted(node) >= 0
            || (node.symbol() instanceof SdNode sdNode && sdNode.has(NodeProperty.ASSOCIATIVE));
    for (int i = 0; !found && i < node.childCount(); i++) {
      found = mayHave(node.child(i));
    }
    return found;
  }

  /** The first of the two operands that may swap, or -1. */
  private static int firstCommuted(PatternNode node) {
    Intrinsic called = node.intrinsic();
    int first = called != null && called.isCommutative() ? 1 : 0;
    boolean commutes =
        first == 1
            || (node.symbol() instanceof SdNode sdNode && sdNode.has(NodeProperty.COMMUTATIVE));
    return commutes && node.childCount() >= first + 2 ? first : -1;
  }

  /** A constant that the tree has where DAGs never do: left in a commutative operator. */
  static @Nullable PatternNode misplacedConstant(PatternNode tree) {
    for (int i = 0; i < tree.childCount(); i++) {
      PatternNode found = misplacedConstant(tree.child(i));
      if (found != null) {
        return found;
      }
    }
    return misplacedOperand(tree);
  }

  private static @Nullable PatternNode misplacedOperand(PatternNode node) {
    int first = firstCommuted(node);
    int last = node.childCount() - 1;
    if (first >= 0 && !isConstant(node.child(last))) {
      for (int i = first; i < last; i++) {
        if (isConstant(node.child(i))) {
          return node.child(i);
        }
      }
    }
    return null;
  }

  private static boolean isConstant(PatternNode node) {
    return node.symbol() instanceof Symbol.Literal
        || node.is("imm")
        || node.is(Atom.Kind.ALL_ONES)
        || node.is(Atom.Kind.ALL_ZEROS);
  }

  /** All distinct forms of a tree, one of which is like the tree itself. */
  List<PatternNode> of(PatternNode node) {
    if (!(node.symbol() instanceof SdNode sdNode) || !mayHave(node)) {
      return List.of(node);
    }
    List<PatternNode> chain = new ArrayList<>();
    if (sdNode.has(NodeProperty.ASSOCIATIVE)) {
      gatherChain(node, sdNode, chain);
    }
    List<List<PatternNode>> operands = new ArrayList<>();
    for (PatternNode operand : chain.size() == 3 ? chain : node.children()) {
      operands.add(of(operand));
    }
    if (chain.size() == 3) {
      return regroup(node, operands);
    }
    Distinct forms = new Distinct(node).add(operands);
    int first = firstCommuted(node);
    if (first >= 0
        && !node.child(first).is(Atom.Kind.REGISTER)
        && !node.child(first + 1).is(Atom.Kind.REGISTER)) {
      Collections.swap(operands, first, first + 1);
      forms.add(operands);
    }
    return forms.list;
  }

  /** The operands of nested uses of one operator; a use with a name or a predicate stays whole. */
  private static void gatherChain(PatternNode node, SdNode operator, List<PatternNode> chain) {
    if (node.symbol().equals(operator)
        && node.childCount() == 2
        && node.name() == null
        && node.predicates().isEmpty()
        && node.transform() == null) {
      gatherChain(node.child(0), operator, chain);
      gatherChain(node.child(1), operator, chain);
    } else {
      chain.add(node);
    }
  }

  /** LLVM regroups only chains of exactly three, and commutes them whatever the operator says. */
  private List<PatternNode> regroup(PatternNode node, List<List<PatternNode>> operands) {
    List<List<PatternNode>> pairs = new ArrayList<>();
    for (int[] order : GROUPINGS) {
      pairs.add(
          new Distinct(node).add(List.of(operands.get(order[0]), operands.get(order[1]))).list);
    }
    Distinct forms = new Distinct(node);
    for (int i = 0; i < GROUPINGS.length; i++) {
      forms.add(List.of(pairs.get(i), operands.get(GROUPINGS[i][2])));
    }
    for (int i = 0; i < GROUPINGS.length; i++) {
      forms.add(List.of(operands.get(GROUPINGS[i][2]), pairs.get(i)));
    }
    return forms.list;
  }

  /** The forms of one operator that can match and that differ from those before them. */
  private final class Distinct {
    final List<PatternNode> list = new ArrayList<>();
    private final Map<Integer, List<PatternNode>> byShape = new HashMap<>();
    private final PatternNode operator;

    Distinct(PatternNode operator) {
      this.operator = operator;
    }

    Distinct add(List<List<PatternNode>> operands) {
      long combinations = 1;
      for (List<PatternNode> choices : operands) {
        combinations *= choices.size();
        work.checkForms(combinations + list.size(), operator.span());
      }
      for (int i = 0; i < combinations; i++) {
        PatternNode[] children = Combinations.pick(operands, i, new PatternNode[operands.size()]);
        PatternNode form = operator.with(children, operator.typeSets());
        if (misplacedOperand(form) == null && isNew(form)) {
          list.add(form.isCopyOf(operator) ? operator : form);
        }
      }
      return this;
    }

    private boolean isNew(PatternNode form) {
      List<PatternNode> alike = byShape.computeIfAbsent(form.shapeHash(), key -> new ArrayList<>());
      tried += alike.size();
      work.checkForms(tried / Compilation.MAX_DEPTH, operator.span());
      for (PatternNode earlier : alike) {
        if (TreeEquality.sameSource(form, earlier, repeatedNames)) {
          return false;
        }
      }
      return alike.add(form);
    }
  }
}
