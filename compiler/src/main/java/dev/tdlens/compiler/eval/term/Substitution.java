package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DagValue;
import dev.tdlens.compiler.record.ListValue;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Replaces variables in values, and folds each operator whose operands change. */
public abstract class Substitution extends Context {
  private static final AtomicLong IDS = new AtomicLong();
  private static final int FEW_TERMS = 8;

  /** A value that shares no bit of {@link Value#pending} with this mask is left as it is. */
  private final long mask;

  private long id;

  /** In a fork, this takes the place of the notes on {@link Term.Shared}. */
  private @Nullable IdentityHashMap<Term, Value> rewrittenInFork;

  Substitution(World world, @Nullable Subject subject, boolean last, long variables) {
    super(world, subject, last);
    this.mask = variables | Pending.NEXT | (last ? Pending.LAST : 0);
  }

  /** A variable's value, with this substitution applied to it; null to leave the variable. */
  abstract @Nullable Value valueOf(Variable variable);

  /**
   * How often a variable was left because its own value was being worked out. A result that met
   * such a cycle holds only where it was computed.
   */
  abstract int cyclesMet();

  /** The ticket that a record was given instead of one that was taken; else the same. */
  Ticket successorOf(Ticket ticket) {
    return ticket;
  }

  /** Whether a bit that would become {@code ?} keeps naming its field, as encodings need. */
  boolean keepsUnsetBits() {
    return false;
  }

  public final boolean affects(Value value) {
    return (value.pending & mask) != 0;
  }

  public final Value apply(Value value) {
    return affects(value) ? rewrite(value) : value;
  }

  /** The values after substitution; the same array if none changed. */
  final Value[] applyAll(Value[] values) {
    Value[] results = values;
    for (int i = 0; i < values.length; i++) {
      Value result = apply(values[i]);
      if (result != values[i]) {
        results = results == values ? Value.copyOf(values) : results;
        results[i] = result;
      }
    }
    return results;
  }

  private Value rewrite(Value value) {
    if (value instanceof Term.Shared term) {
      return rewriteOnce(term);
    }
    if (value instanceof Term term) {
      return term.rewrite(this);
    }
    if (value instanceof DagValue dag) {
      return rewriteDag(dag);
    }
    return value instanceof ListValue list ? rewriteList(list) : rewriteBits((BitsValue) value);
  }

  private Value rewriteOnce(Term.Shared term) {
    Value known = recall(term);
    if (known != null) {
      return known;
    }
    world.spend(1);
    int cycles = cyclesMet();
    Value result = term.rewrite(this);
    if (cycles != cyclesMet()) {
      return result;
    } else if (rewrittenInFork != null) {
      rewrittenInFork.put(term, result);
    } else {
      term.rewrittenBy = id;
      term.rewritten = result;
    }
    return result;
  }

  private @Nullable Value recall(Term.Shared term) {
    if (id == 0) {
      id = IDS.incrementAndGet();
      rewrittenInFork = world.isFork() ? new IdentityHashMap<>(FEW_TERMS) : null;
      return null;
    } else if (rewrittenInFork != null) {
      return rewrittenInFork.get(term);
    }
    return term.rewrittenBy == id ? term.rewritten : null;
  }

  private Value rewriteDag(DagValue dag) {
    Value[] arguments = dag.arguments();
    boolean changed = applyInPlace(arguments);
    Value operator = apply(dag.operator());
    return changed || operator != dag.operator()
        ? Sizes.checked(dag.with(operator, arguments))
        : dag;
  }

  private Value rewriteList(ListValue list) {
    Value[] elements = list.toArray();
    return applyInPlace(elements) ? Sizes.checked(new ListValue(list.type(), elements)) : list;
  }

  private boolean applyInPlace(Value[] values) {
    world.spend(values.length);
    boolean changed = false;
    for (int i = 0; i < values.length; i++) {
      if (affects(values[i])) {
        Value result = rewrite(values[i]);
        changed |= result != values[i];
        values[i] = result;
      }
    }
    return changed;
  }

  private Value rewriteBits(BitsValue bits) {
    world.spend(bits.width());
    Value[] results = null;
    Value whole = bits;
    Value rewrittenWhole = bits;
    for (int i = 0; i < bits.width(); i++) {
      Value bit = bits.get(i);
      if (!affects(bit)) {
        continue;
      }
      Value result;
      if (bit instanceof BitOf part) {
        if (part.whole() != whole) {
          whole = part.whole();
          rewrittenWhole = apply(whole);
        }
        result = rewrittenWhole == whole ? bit : BitOf.select(rewrittenWhole, part.index());
      } else {
        result = BitOf.select(rewrite(bit), 0);
      }
      if (result != bit && !(result == UnsetValue.UNSET && keepsUnsetBits())) {
        results = results == null ? bits.toArray() : results;
        results[i] = result;
      }
    }
    return results == null ? bits : new BitsValue(results);
  }

  /** This substitution inside an operator that binds variables of its own. */
  final Substitution hiding(Variable first, Variable second) {
    return new View(this, last, mask) {
      @Override
      @Nullable Value valueOf(Variable variable) {
        return first.is(variable) || second.is(variable) ? null : outer.valueOf(variable);
      }
    };
  }

  /** Another substitution, seen from inside a part of the value. */
  abstract static class View extends Substitution {
    final Substitution outer;

    View(Substitution outer, boolean last, long variables) {
      super(outer.world, outer.subject, last, variables);
      this.outer = outer;
    }

    @Override
    final int cyclesMet() {
      return outer.cyclesMet();
    }

    @Override
    Ticket successorOf(Ticket ticket) {
      return outer.successorOf(ticket);
    }
  }
}
