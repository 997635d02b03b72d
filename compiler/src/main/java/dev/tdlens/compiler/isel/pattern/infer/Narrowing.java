package dev.tdlens.compiler.isel.pattern.infer;

import dev.tdlens.compiler.diagnostic.Diagnostic;
import dev.tdlens.compiler.machine.SdNode;
import dev.tdlens.compiler.machine.fault.Rejection;
import dev.tdlens.compiler.machine.type.TypeAlgebra;
import dev.tdlens.compiler.machine.type.TypeAlgebra.Category;
import dev.tdlens.compiler.machine.type.TypeRelation;
import dev.tdlens.compiler.machine.type.TypeSet;
import dev.tdlens.grammar.text.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The single steps of inference: each narrows the types of a value on behalf of a node's rule (see
 * {@link Cause}), and reports the clash if none is left.
 */
public final class Narrowing {
  private final Compilation work;
  private final TypeAlgebra algebra;
  private final boolean strict;
  private boolean changed;

  /** Unless it is strict, a value may be left without any type. */
  public Narrowing(Compilation work, boolean strict) {
    this.work = work;
    this.strict = strict;
    algebra = work.target.types().algebra();
  }

  /** Whether any step has narrowed something since the last call. */
  public boolean takeChange() {
    boolean result = changed;
    changed = false;
    return result;
  }

  public void cast(DraftNode node, int value, TypeSet wanted, Span place) {
    TypeSet left = algebra.meet(node.types[value], wanted);
    if (matters(node, value, left)) {
      Cause cause = work.explains ? new Cause("the cast says " + words(wanted), place) : null;
      store(node, value, left, cause, node);
    }
  }

  void require(DraftNode node, int value, TypeSet wanted, DraftNode by, int rule) {
    TypeSet left = algebra.meet(node.types[value], wanted);
    if (matters(node, value, left)) {
      store(node, value, left, work.explains ? Cause.of(by, rule, words(wanted)) : null, node);
    }
  }

  void restrict(DraftNode node, int value, Category category, DraftNode by, int rule) {
    TypeSet left = algebra.restrict(node.types[value], category);
    if (matters(node, value, left)) {
      Cause cause = work.explains ? Cause.of(by, rule, words(node, value, category, left)) : null;
      store(node, value, left, cause, node);
    }
  }

  /** Narrows a value to the types of another. A clash is blamed on an operand where one is. */
  public void share(
      DraftNode node, int value, DraftNode from, int fromValue, DraftNode by, int rule) {
    TypeSet left = algebra.meet(node.types[value], from.types[fromValue]);
    if (matters(node, value, left)) {
      Cause cause = work.explains ? causeOf(from, fromValue).sharedBy(by, rule) : null;
      store(node, value, left, cause, node == by && rule != Cause.SAME_NAME ? from : node);
    }
  }

  public void unify(DraftNode a, int aValue, DraftNode b, int bValue, DraftNode by, int rule) {
    share(a, aValue, b, bValue, by, rule);
    share(b, bValue, a, aValue, by, rule);
  }

  /** Where one of the two values is an operand, that one is blamed for a clash. */
  void relate(
      TypeRelation relation,
      DraftNode a,
      int aValue,
      DraftNode b,
      int bValue,
      DraftNode by,
      int rule) {
    TypeAlgebra.Narrowed left = algebra.relate(relation, a.types[aValue], b.types[bValue]);
    Cause onA = work.explains ? related(relation.ofFirst(), b, bValue, by, rule) : null;
    Cause onB = work.explains ? related(relation.ofSecond(), a, aValue, by, rule) : null;
    if (a == by || !a.inTree) {
      storeRelated(b, bValue, left.second(), onB);
    }
    storeRelated(a, aValue, left.first(), onA);
    storeRelated(b, bValue, left.second(), onB);
  }

  private Cause related(String demand, DraftNode other, int value, DraftNode by, int rule) {
    SdNode node = (SdNode) by.symbol;
    TypeSet types = other.types[value];
    String partner =
        other.inTree
            ? other
                + (types.isUnknown() ? ", which has a legal type" : ", which is " + words(types))
            : words(types);
    String claim = Cause.constraint(node, rule) + " needs it to " + demand + " " + partner;
    return new Cause(claim, node.def().span());
  }

  /** Spelling out a mode is no progress, as {@code TypeInfer} does not count it either. */
  private void storeRelated(DraftNode node, int value, TypeSet left, @Nullable Cause cause) {
    if (matters(node, value, left)) {
      boolean progress = changed || (node.inTree && !left.means(node.types[value]));
      store(node, value, left, cause, node);
      changed = progress;
    }
  }

  /** Picks a type where any of those left would do. */
  public void settle(DraftNode node, int value) {
    node.types[value] = algebra.firstOf(node.types[value]);
  }

  private boolean matters(DraftNode node, int value, TypeSet left) {
    return left != node.types[value] || (strict && left.isContradiction());
  }

  private void store(
      DraftNode node, int value, TypeSet left, @Nullable Cause cause, DraftNode blamed) {
    if (strict && left.isContradiction()) {
      throw cause == null ? new Compilation.Unexplained() : clash(node, value, cause, blamed);
    }
    if (cause != null && !left.means(node.types[value])) {
      if (node.causes == null) {
        node.causes = new Cause[node.types.length];
      }
      node.causes[value] = cause;
    }
    node.types[value] = left;
    changed = true;
  }

  private Cause causeOf(DraftNode node, int value) {
    Cause known = node.causes == null ? null : node.causes[value];
    return known != null ? known : new Cause(node + " is " + words(node.types[value]), node.span);
  }

  private Rejection clash(DraftNode node, int value, Cause later, DraftNode blamed) {
    TypeSet sofar = node.types[value];
    Cause earlier =
        sofar.isUnknown()
            ? new Cause(
                "the register classes hold " + words(work.target.types().legal()),
                work.target.def().span())
            : causeOf(node, value);
    boolean direct = sofar.isUnknown() || earlier.claim().endsWith(words(sofar));
    String message =
        "No type fits %s: %s%s, but %s."
            .formatted(blamed, earlier, direct ? "" : ", which leaves " + words(sofar), later);
    Diagnostic error = work.error("type-contradiction", message, blamed.span);
    return new Rejection(
        error
            .withRelated(earlier.claim(), earlier.span())
            .withRelated(later.claim(), later.span()));
  }

  private String words(TypeSet types) {
    return Cause.words(types, work);
  }

  private String words(DraftNode node, int value, Category category, TypeSet left) {
    return node.types[value].isUnknown() && left.isPossible()
        ? "only legal " + words(category) + " types, here " + words(left)
        : "only " + words(category) + " types";
  }

  private static String words(Category category) {
    return category.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
