package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.cpp.CppFacts;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.PatternSet;
import dev.tdlens.compiler.isel.pattern.tree.TypeChecks;
import dev.tdlens.compiler.logic.Verdict;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.Symbol;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * How an earlier source takes what a later one matches: wholly, or wholly for some values of one
 * constant. Subtarget predicates are left to the caller.
 *
 * @param position the later source's constant on which it depends; {@link #WHOLLY} for none
 * @param constant the earlier source's node at that position
 */
record Overlap(Flattened earlier, int position, PatternNode constant) {
  static final int WHOLLY = -1;

  /** Compares two sources that the discrimination tree has paired; null if nothing is certain. */
  static @Nullable Overlap of(
      Flattened earlier, Flattened later, PatternSet patterns, CppFacts cpp) {
    int[] places = earlier.placesIn(later);
    Overlap overlap = new Overlap(earlier, WHOLLY, earlier.node(0));
    BitSet otherTypes = new BitSet(0);
    for (int at = 0; at < places.length; at++) {
      PatternNode asked = earlier.node(at);
      PatternNode known = later.node(places[at]);
      if (!NodeTests.nameAlike(known, asked)
          || later.firstNamesake(places[at])
              != later.firstNamesake(places[earlier.firstNamesake(at)])
          || !yieldAlike(asked, known)) {
        return null;
      }
      if (areApart(asked, known, cpp)) {
        return null;
      }
      otherTypes.set(at, !haveSameTypes(asked, known));
      if (takes(earlier, at, later, places[at], cpp)) {
        continue;
      }
      if (overlap.position != WHOLLY
          || later.isLooseMask(places[at])
          || !Immediates.isConstant(known)
          || !Immediates.isConstant(asked)) {
        return null;
      }
      overlap = new Overlap(earlier, places[at], asked);
    }
    // Merging several chains can fail on a cycle that a larger match would have absorbed.
    boolean mergesAlike = earlier.chainCount() < 2 || earlier.chainCount() == later.chainCount();
    boolean typesPass =
        otherTypes.isEmpty()
            || !testsAny(earlier, 0, patterns.typeChecks(earlier.entry), otherTypes);
    return mergesAlike && typesPass ? overlap : null;
  }

  private static boolean yieldAlike(PatternNode asked, PatternNode known) {
    return !(asked.symbol() instanceof ComplexPattern one)
        || (known.symbol() instanceof ComplexPattern other
            && one.operandCount() == other.operandCount()
            && other.roots().stream().allMatch(one.roots()::contains));
  }

  /**
   * Whether one node is a literal that the other rejects, which is quicker to tell than a subset.
   */
  private static boolean areApart(PatternNode asked, PatternNode known, CppFacts cpp) {
    return rejects(asked, known, cpp) || rejects(known, asked, cpp);
  }

  private static boolean rejects(PatternNode range, PatternNode other, CppFacts cpp) {
    return other.symbol() instanceof Symbol.Literal literal
        && !range.predicates().isEmpty()
        && Immediates.isConstant(range)
        && Immediates.acceptedBy(range, cpp).contains(literal.value()) == Verdict.NO;
  }

  private static boolean haveSameTypes(PatternNode asked, PatternNode known) {
    for (int i = 0; i < asked.typeCount(); i++) {
      if (i >= known.typeCount() || asked.type(i) != known.type(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the earlier node passes whenever the later one does. */
  private static boolean takes(
      Flattened earlier, int at, Flattened later, int place, CppFacts cpp) {
    PatternNode asked = earlier.node(at);
    PatternNode known = later.node(place);
    boolean literal = asked.symbol() instanceof Symbol.Literal;
    if (literal && !(known.symbol() instanceof Symbol.Literal)) {
      return isSubset(known, asked, cpp);
    }
    if (later.isLooseMask(place)) {
      return literal
          ? earlier.isLooseMask(at)
          : asked.predicates().isEmpty() || takesEverySubmask(asked, known, cpp);
    }
    return NodeTests.imply(known, asked) || isSubset(known, asked, cpp);
  }

  private static boolean isSubset(PatternNode known, PatternNode asked, CppFacts cpp) {
    return Immediates.isConstant(known)
        && Immediates.isConstant(asked)
        && Immediates.acceptedBy(known, cpp).isSubsetOf(Immediates.acceptedBy(asked, cpp))
            == Verdict.YES;
  }

  private static boolean takesEverySubmask(PatternNode asked, PatternNode loose, CppFacts cpp) {
    long mask = ((Symbol.Literal) loose.symbol()).value();
    return Immediates.isConstant(asked)
        && Immediates.within(mask, asked.type(0), cpp).isSubsetOf(Immediates.acceptedBy(asked, cpp))
            == Verdict.YES;
  }

  /** Whether the matcher tests the type at one of some positions in a subtree. */
  private static boolean testsAny(Flattened source, int at, TypeChecks checks, BitSet positions) {
    if (checks.visit() != 0 && positions.get(at)) {
      return true;
    }
    int index = 0;
    for (int child = at + 1; child < source.end(at); child = source.end(child)) {
      if (!source.isLooseMask(child) && testsAny(source, child, checks.child(index), positions)) {
        return true;
      }
      index++;
    }
    return false;
  }
}
