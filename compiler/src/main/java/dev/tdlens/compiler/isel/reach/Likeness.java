package dev.tdlens.compiler.isel.reach;

import dev.tdlens.compiler.isel.pattern.tree.PatternEntry;
import dev.tdlens.compiler.isel.pattern.tree.PatternNode;
import dev.tdlens.compiler.isel.pattern.tree.Roots;
import dev.tdlens.compiler.isel.pattern.tree.Symbols;
import dev.tdlens.compiler.machine.Atom;
import dev.tdlens.compiler.machine.ComplexPattern;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.Symbol;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells why a winner takes all that a dead entry matches, although the two look different. */
final class Likeness {
  private Likeness() {}

  /** A clause for each kind of difference that the matcher does not see. */
  static List<String> of(PatternEntry winner, PatternEntry loser) {
    Set<String> reasons = new LinkedHashSet<>();
    compare(winner.source(), loser.source(), reasons);
    if (winner.variant() != loser.variant()) {
      reasons.add("operands are also matched in commuted order");
    }
    return List.copyOf(reasons);
  }

  private static void compare(PatternNode won, PatternNode lost, Set<String> reasons) {
    String reason = difference(won, lost);
    if (reason != null) {
      reasons.add(reason);
    }
    for (int i = 0; i < Math.min(Shapes.arityOf(won), Shapes.arityOf(lost)); i++) {
      compare(won.child(i), lost.child(i), reasons);
    }
  }

  private static @Nullable String difference(PatternNode won, PatternNode lost) {
    String winner = "'" + won.head() + "'";
    String loser = "'" + lost.head() + "'";
    if (Roots.isOpen(won) && won.predicates().isEmpty()) {
      return ofOpenLeaf(won, lost);
    } else if (!NodeTests.imply(won, lost)
        || !NodeTests.imply(lost, won)
        || !Shapes.formOf(won).equals(Shapes.formOf(lost))) {
      return winner.equals(loser) ? null : winner + " accepts all that " + loser + " does";
    } else if (winner.equals(loser)) {
      return ofTypes(won, lost);
    }
    String both = winner + " and " + loser;
    boolean sameSymbol = won.symbol().equals(lost.symbol());
    if (won.symbol() instanceof ComplexPattern complex && !sameSymbol) {
      return both + " both call " + complex.function();
    } else if (won.symbol() instanceof SdNode node && !sameSymbol) {
      return both + " are both " + node.enumerator();
    } else if (won.symbol() instanceof Symbol.Literal literal) {
      return both + " are both " + literal.value();
    }
    // A fragment without a predicate is only its tree, whose nodes are compared in their turn.
    return won.predicates().isEmpty() && won.childCount() > 0 ? null : both + " make the same test";
  }

  private static @Nullable String ofOpenLeaf(PatternNode won, PatternNode lost) {
    if (!Roots.isOpen(lost) || !lost.predicates().isEmpty()) {
      return "'%s' takes any value, '%s' among them".formatted(won, lost);
    }
    String types = ofTypes(won, lost);
    if (types != null || won.symbol().equals(lost.symbol())) {
      return types;
    }
    String pair =
        " ('%s' against '%s')".formatted(Symbols.text(won.symbol()), Symbols.text(lost.symbol()));
    if (won.is(Atom.Kind.REGISTER) || lost.is(Atom.Kind.REGISTER)) {
      return "physical registers are not tested" + pair;
    }
    return isClass(won) || isClass(lost) ? "register classes are not tested" + pair : null;
  }

  private static boolean isClass(PatternNode leaf) {
    return leaf.symbol() instanceof Atom atom && atom.registerClass() != null;
  }

  private static @Nullable String ofTypes(PatternNode won, PatternNode lost) {
    return won.typeCount() == 0 || lost.typeCount() == 0 || won.type(0) == lost.type(0)
        ? null
        : "the type of '%s' is not tested (%s against %s)"
            .formatted(won.head(), won.type(0), lost.type(0));
  }
}
