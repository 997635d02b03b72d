package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;
import dev.tdlens.compiler.release.LanguageTrait;
import dev.tdlens.grammar.text.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An operator whose operands do not yet let it fold. */
public final class Call extends Term.Shared {
  /**
   * What was written, apart from the operands.
   *
   * @param typeArgument the type in angle brackets, or else the result's
   */
  public record Site(Operator operator, Type type, Type typeArgument, Span span) {}

  private final Site site;
  private final Value[] operands;

  /** How many of the operands, from the first on, a substitution will still look at. */
  private final int live;

  private Call(Site site, Value[] operands, long extraPending, int live) {
    super(pendingOf(site.operator()) | extraPending, operands);
    this.site = site;
    this.operands = operands;
    this.live = live;
  }

  private static long pendingOf(Operator operator) {
    if (operator == Operator.CAST
        || operator == Operator.EXISTS
        || operator == Operator.INSTANCES) {
      return Pending.LAST;
    }
    return operator.binds() ? Pending.BINDER : 0;
  }

  /** The operator's result if the operands allow it, and else a term. */
  public static Value of(Site site, Context context, Value... operands) {
    Value result = context.world.fold(site, operands, context);
    if (result != null) {
      return result;
    }
    if (stopsEarly(site, context)) {
      int live = throughFirstTrue(operands);
      return new Call(site, operands, live < operands.length ? Pending.NEXT : 0, live);
    }
    boolean decided = shortCircuit(site.operator(), operands[0], context) != null;
    return new Call(
        site,
        operands,
        decided ? Pending.NEXT : 0,
        decided && context.has(LanguageTrait.SKIPS_DECIDED_OPERAND) ? 1 : operands.length);
  }

  /** A term that is not tried until an operand changes. */
  public static Call deferred(Site site, Value... operands) {
    return new Call(site, operands, 0, operands.length);
  }

  /** The result of {@code !and} or {@code !or} when the first operand decides it. */
  private static @Nullable Value shortCircuit(Operator operator, Value first, Context context) {
    if (operator != Operator.AND && operator != Operator.OR) {
      return null;
    }
    IntValue number = Conversions.toInt(first);
    boolean decides = number != null && number.value() == (operator == Operator.AND ? 0 : -1);
    return decides && context.has(LanguageTrait.SHORT_CIRCUITS) ? number : null;
  }

  private static boolean stopsEarly(Site site, Context context) {
    return site.operator() == Operator.COND && context.has(LanguageTrait.COND_STOPS_AT_TRUE);
  }

  /** How many operands of a {@code !cond} the next substitution will keep. */
  private static int throughFirstTrue(Value[] clauses) {
    for (int i = 0; i < clauses.length; i += 2) {
      if (holds(clauses[i])) {
        return i + 2;
      }
    }
    return clauses.length;
  }

  private static boolean holds(Value test) {
    IntValue number = Conversions.toInt(test);
    return number != null && number.value() != 0;
  }

  /** The operands without those that the ones before them have made irrelevant. */
  Value[] liveOperands() {
    return live == operands.length ? operands : Arrays.copyOf(operands, live);
  }

  public Operator operator() {
    return site.operator();
  }

  public Site site() {
    return site;
  }

  public Value operand(int index) {
    return operands[index];
  }

  @Override
  public Type type() {
    return site.type();
  }

  @Override
  Value[] parts() {
    return operands;
  }

  @Override
  Value rewrite(Substitution substitution) {
    Operator operator = site.operator();
    if (operator == Operator.IF || operator == Operator.AND || operator == Operator.OR) {
      return rewriteLazily(substitution);
    }
    if (stopsEarly(site, substitution)) {
      return rewriteClauses(substitution);
    }
    Value[] results =
        operator.binds() ? rewriteBinder(substitution) : substitution.applyAll(operands);
    if (results != operands) {
      return of(site, substitution, results);
    }
    if (substitution.last && pendingOf(operator) == Pending.LAST) {
      Value result = substitution.world.fold(site, operands, substitution);
      return result == null ? this : result;
    }
    return this;
  }

  /** Leaves alone the operands that the first one makes irrelevant. */
  private Value rewriteLazily(Substitution substitution) {
    Value first = substitution.apply(operands[0]);
    if (site.operator() == Operator.IF) {
      IntValue test = Conversions.toInt(first);
      if (test != null) {
        return substitution.apply(operands[test.value() != 0 ? 1 : 2]);
      }
    }
    Value decided = shortCircuit(site.operator(), first, substitution);
    if (decided != null) {
      if (!substitution.has(LanguageTrait.SKIPS_DECIDED_OPERAND)) {
        var unused = substitution.apply(operands[1]);
      }
      return decided;
    }
    Value[] results = Value.copyOf(operands);
    results[0] = first;
    boolean changed = first != operands[0];
    for (int i = 1; i < results.length; i++) {
      results[i] = substitution.apply(operands[i]);
      changed |= results[i] != operands[i];
    }
    return changed ? of(site, substitution, results) : this;
  }

  /** Works through a {@code !cond}, values of false tests included, until a test holds. */
  private Value rewriteClauses(Substitution substitution) {
    Value[] results = Value.copyOf(operands);
    boolean changed = false;
    for (int i = 0; i < results.length; i += 2) {
      results[i] = substitution.apply(operands[i]);
      results[i + 1] = substitution.apply(operands[i + 1]);
      if (i + 2 < results.length && holds(results[i])) {
        return of(site, substitution, Arrays.copyOf(results, i + 2));
      }
      changed |= results[i] != operands[i] || results[i + 1] != operands[i + 1];
    }
    return changed ? of(site, substitution, results) : this;
  }

  private Value[] rewriteBinder(Substitution substitution) {
    Operator operator = site.operator();
    Value[] results = Value.copyOf(operands);
    int body = operands.length - 1;
    boolean changed = false;
    for (int i = 0; i <= body; i++) {
      if (i == body) {
        Variable first = (Variable) operands[operator == Operator.FOLDL ? 2 : 0];
        Variable second = (Variable) operands[operator == Operator.FOLDL ? 3 : 0];
        results[i] = substitution.hiding(first, second).apply(operands[i]);
      } else if (!operator.declaresAt(i)) {
        results[i] = substitution.apply(operands[i]);
      }
      changed |= results[i] != operands[i];
    }
    return changed ? results : operands;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    switch (site.operator()) {
      case FIELD -> {
        operands[0].appendTo(out, names);
        out.append('.').append(((StringValue) operands[1]).value());
      }
      case ELEMENT, SLICE -> appendPair(out, "[", operands[0], operands[1], names).append(']');
      case THROUGH -> appendPair(out, "...", operands[0], operands[1], names);
      case COND -> {
        for (int i = 0; i < operands.length; i += 2) {
          appendPair(
              out.append(i == 0 ? "!cond(" : ", "), ": ", operands[i], operands[i + 1], names);
        }
        out.append(')');
      }
      case CAST, ISA, EXISTS, INSTANCES, GETDAGARG ->
          appendOperands(
              out.append(operator()).append('<').append(site.typeArgument()).append('>'), names);
      default -> appendOperands(out.append(operator()), names);
    }
  }

  private static StringBuilder appendPair(
      StringBuilder out, String between, Value first, Value second, DefNames names) {
    first.appendTo(out, names);
    second.appendTo(out.append(between), names);
    return out;
  }

  private void appendOperands(StringBuilder out, DefNames names) {
    appendAll(out.append('('), operands, names);
    out.append(')');
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Call that
            && operator() == that.operator()
            && site.typeArgument().equals(that.site.typeArgument())
            && Arrays.equals(operands, that.operands));
  }

  @Override
  public int hashCode() {
    return 31 * operator().name().hashCode() + Arrays.hashCode(operands);
  }
}
