package dev.tdlens.compiler.logic;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A boolean function as a reduced, ordered decision diagram. Equivalent conditions of one {@link
 * Logic} are the same object, so a condition that can never hold is {@link #FALSE}.
 *
 * <p>Unreadable atoms count as independent of all else. An implication or contradiction that is
 * found is therefore certain, while one that hides in unreadable code is missed.
 */
public final class Condition {
  public static final Condition TRUE = new Condition(null, null, null, -1);
  public static final Condition FALSE = new Condition(null, null, null, 0);

  final @Nullable Proposition atom;
  final Condition high;
  final Condition low;
  private final int id;
  private final boolean readable;
  private final boolean named;
  private final boolean grounded;
  private volatile @Nullable Condition negation;

  Condition(@Nullable Proposition atom, @Nullable Condition high, @Nullable Condition low, int id) {
    this.id = id;
    this.atom = atom;
    this.high = high == null ? this : high;
    this.low = low == null ? this : low;
    this.readable =
        atom == null || (!atom.kind().isUnreadable() && this.high.readable && this.low.readable);
    this.named =
        atom == null
            || (atom.kind() != Proposition.Kind.FRESH && this.high.named && this.low.named);
    boolean blind = atom != null && atom.kind().isUnreadable() && !atom.hasReasonedDefault();
    this.grounded = atom == null || (!blind && this.high.grounded && this.low.grounded);
  }

  public static Condition of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public boolean isTrue() {
    return this == TRUE;
  }

  public boolean isFalse() {
    return this == FALSE;
  }

  public boolean isConstant() {
    return atom == null;
  }

  /** Whether it depends on no unreadable code. */
  public boolean isReadable() {
    return readable;
  }

  /** Whether every unreadable atom in it has a name, by which a user could decide it. */
  public boolean isNamed() {
    return named;
  }

  /** Whether every unreadable atom in it has a default for which there is a reason. */
  public boolean isGrounded() {
    return grounded;
  }

  /** A condition with the same readable bounds, and a single fresh atom between them. */
  public Condition blurred() {
    if (atom == null || readable) {
      return this;
    }
    return atom.logic.fresh().choose(not().surely().not(), surely());
  }

  public Condition not() {
    if (atom == null) {
      return of(this == FALSE);
    }
    Condition result = negation;
    if (result == null) {
      result = atom.node(high.not(), low.not());
      result.negation = this;
      negation = result;
    }
    return result;
  }

  public Condition and(Condition other) {
    return choose(other, FALSE);
  }

  public Condition or(Condition other) {
    return choose(TRUE, other);
  }

  public Condition xor(Condition other) {
    return choose(other.not(), other);
  }

  /**
   * The first condition where this one holds, and the second elsewhere. A result that would be too
   * large is an unreadable atom.
   */
  public Condition choose(Condition yes, Condition no) {
    if (atom == null) {
      return this == TRUE ? yes : no;
    }
    Condition simple = Combination.shortcut(this, yes, no);
    return simple != null ? simple : Combination.of(atom.logic, this, yes, no);
  }

  /** A hash of three conditions. */
  static int mix(Condition a, Condition b, Condition c) {
    int hash = (a.id * 0x9E3779B1 + b.id) * 0x85EBCA6B + c.id * 0xC2B2AE35;
    return hash ^ (hash >>> 15);
  }

  Proposition earlier(Proposition other) {
    return atom != null && atom != other && atom.precedes(other) ? atom : other;
  }

  Condition given(Proposition top, boolean value) {
    return atom != top ? this : value ? high : low;
  }

  /** Where it holds whatever the unreadable code does; nowhere if that is too much to work out. */
  public Condition surely() {
    if (readable) {
      return this;
    }
    Condition sure = not().without(Proposition.Kind.FRESH).without(Proposition.Kind.OPAQUE).not();
    return sure.readable ? sure : FALSE;
  }

  /** Where it holds for some values of the atoms of a kind. */
  public Condition without(Proposition.Kind kind) {
    return without(kind, new IdentityHashMap<>());
  }

  private Condition without(Proposition.Kind kind, IdentityHashMap<Condition, Condition> done) {
    if (atom == null || atom.kind().compareTo(kind) > 0) {
      return this;
    }
    Condition result = done.get(this);
    if (result == null) {
      Condition yes = high.without(kind, done);
      Condition no = low.without(kind, done);
      result = atom.kind() == kind ? yes.or(no) : atom.node(yes, no);
      done.put(this, result);
    }
    return result;
  }

  /** {@code NO} means that some readable case surely has this without the other. */
  public Verdict implies(Condition other) {
    Condition counterexamples = and(other.not());
    if (counterexamples.isFalse()) {
      return Verdict.YES;
    }
    return counterexamples.surely().isFalse() ? Verdict.UNKNOWN : Verdict.NO;
  }

  /** Its value. Only atoms that matter, given the earlier answers, are asked about. */
  public boolean holds(Predicate<Proposition> valueOf) {
    Condition at = this;
    while (at.atom != null) {
      at = valueOf.test(at.atom) ? at.high : at.low;
    }
    return at == TRUE;
  }

  /** What remains once every atom of a kind has its value. */
  public Condition given(Proposition.Kind kind, Predicate<Proposition> valueOf) {
    return given(kind, valueOf, new IdentityHashMap<>());
  }

  private Condition given(
      Proposition.Kind kind,
      Predicate<Proposition> valueOf,
      IdentityHashMap<Condition, Condition> done) {
    if (atom == null || atom.kind().compareTo(kind) > 0) {
      return this;
    } else if (atom.kind() == kind) {
      return (valueOf.test(atom) ? high : low).given(kind, valueOf, done);
    }
    Condition result = done.get(this);
    if (result == null) {
      result = atom.node(high.given(kind, valueOf, done), low.given(kind, valueOf, done));
      done.put(this, result);
    }
    return result;
  }

  /**
   * Values that make it hold, with as few as possible against the preference. Atoms that are left
   * out do not matter. The condition must not be {@link #FALSE}.
   */
  public Map<Proposition, Boolean> example(Predicate<Proposition> preferred) {
    Map<Proposition, Boolean> values = new LinkedHashMap<>();
    IdentityHashMap<Condition, Integer> costs = new IdentityHashMap<>();
    for (Condition at = this; at.atom != null; ) {
      boolean wish = preferred.test(at.atom);
      Condition wished = at.given(at.atom, wish);
      boolean granted = wished.cost(preferred, costs) == at.cost(preferred, costs);
      values.put(at.atom, granted == wish);
      at = at.given(at.atom, granted == wish);
    }
    return values;
  }

  /** The first values that make it hold, when atoms are tried in order with one value first. */
  public Map<Proposition, Boolean> first(boolean tried) {
    Map<Proposition, Boolean> values = new LinkedHashMap<>();
    for (Condition at = this; at.atom != null; ) {
      boolean value = at.given(at.atom, tried).isFalse() != tried;
      values.put(at.atom, value);
      at = at.given(at.atom, value);
    }
    return values;
  }

  /** The atoms that it depends on, in the order in which they are tested. */
  public SortedSet<Proposition> atoms() {
    SortedSet<Proposition> atoms = new TreeSet<>((a, b) -> a == b ? 0 : a.precedes(b) ? -1 : 1);
    Set<Condition> seen = new HashSet<>();
    Deque<Condition> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Condition next = pending.pop();
      if (next.atom != null && seen.add(next)) {
        atoms.add(next.atom);
        pending.push(next.high);
        pending.push(next.low);
      }
    }
    return atoms;
  }

  /** The fewest atoms that must go against the preference for it to hold. */
  private int cost(Predicate<Proposition> preferred, IdentityHashMap<Condition, Integer> costs) {
    if (atom == null) {
      return this == TRUE ? 0 : Integer.MAX_VALUE / 2;
    }
    Integer cost = costs.get(this);
    if (cost == null) {
      boolean wish = preferred.test(atom);
      cost =
          Math.min(
              given(atom, wish).cost(preferred, costs),
              given(atom, !wish).cost(preferred, costs) + 1);
      costs.put(this, cost);
    }
    return cost;
  }
}
