package dev.tdlens.compiler.isel.pattern.tree;

import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Instruction;
import dev.tdlens.compiler.machine.Intrinsic;
import dev.tdlens.compiler.machine.Symbol;
import dev.tdlens.compiler.machine.type.ValueType;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What places an entry in the table, in order of weight. The lesser priority is tried first.
 *
 * @param vector whether the source yields a vector; those come last
 * @param floatingPoint whether it yields floating-point values; those come after the rest
 * @param complexity how much the source matches, {@code AddedComplexity} included; more comes first
 * @param cost the result's instructions, those with a custom inserter counting 11
 * @param codeSize the sum of their {@code CodeSize}
 */
public record Priority(
    boolean vector, boolean floatingPoint, int complexity, int cost, int codeSize)
    implements Comparable<Priority> {
  private static final int NODE = 3;
  private static final int CONSTANT = 2;
  private static final int PREDICATE = 1;

  public static Priority of(PatternNode source, PatternNode result, int addedComplexity) {
    return new Priority(
        yields(source, ValueType::isVector),
        yields(source, ValueType::isFloatingPoint),
        complexity(source) + addedComplexity,
        sum(result, true),
        sum(result, false));
  }

  public Priority raisedBy(int more) {
    return new Priority(vector, floatingPoint, complexity + more, cost, codeSize);
  }

  /** Whether a node's first value is of some kind in some hardware mode. */
  private static boolean yields(PatternNode node, Predicate<ValueType> kind) {
    return node.typeCount() > 0 && node.typeSet(0).anyMatch(kind);
  }

  private static int complexity(PatternNode node) {
    if (node.symbol() instanceof ComplexPattern complex) {
      return NODE + complex.complexity();
    }
    int total = NODE + (isConstant(node) ? CONSTANT : 0);
    total += node.predicates().isEmpty() ? 0 : PREDICATE;
    for (int i = 0; i < node.childCount(); i++) {
      total += complexityAsOperand(node.child(i));
    }
    return total;
  }

  private static int complexityAsOperand(PatternNode node) {
    if (!node.isLeaf()) {
      return yields(node, type -> !type.is("Other")) ? complexity(node) : 0;
    } else if (isConstant(node)) {
      return NODE + CONSTANT;
    } else if (node.symbol() instanceof ComplexPattern) {
      return complexity(node);
    } else if (node.is(Atom.Kind.ALL_ONES) || node.is(Atom.Kind.ALL_ZEROS)) {
      return NODE + PREDICATE;
    }
    return node.predicates().isEmpty() ? 0 : PREDICATE;
  }

  private static boolean isConstant(PatternNode node) {
    return node.symbol() instanceof Symbol.Literal || node.symbol() instanceof Intrinsic;
  }

  private static int sum(PatternNode node, boolean cost) {
    int total = 0;
    if (node.symbol() instanceof Instruction instruction) {
      total = cost ? instruction.cost() : instruction.codeSize();
    }
    for (int i = 0; i < node.childCount(); i++) {
      total += sum(node.child(i), cost);
    }
    return total;
  }

  /** Spelt out, as the generated methods are slow until they have been compiled. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Priority that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return ((complexity * 31 + cost) * 31 + codeSize) * 4
        + (vector ? 2 : 0)
        + (floatingPoint ? 1 : 0);
  }

  @Override
  public int compareTo(Priority other) {
    if (vector != other.vector) {
      return vector ? 1 : -1;
    } else if (floatingPoint != other.floatingPoint) {
      return floatingPoint ? 1 : -1;
    } else if (complexity != other.complexity) {
      return Integer.compare(other.complexity, complexity);
    } else if (cost != other.cost) {
      return Integer.compare(cost, other.cost);
    }
    return Integer.compareUnsigned(codeSize, other.codeSize);
  }
}
