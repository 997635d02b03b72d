package dev.tdlens.compiler.machine.schedule;

import dev.tdlens.compiler.record.Def;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * What a write or read comes to in one model, with its aliases, sequences and variants followed.
 *
 * @param least the lowest latency among its variants
 * @param terms the records that give its resources or its advance
 * @param missing the writes and reads for which the model has no such record
 * @param ambiguous the aliases that compete with another meaning
 * @param supported false if the model marks it {@code Unsupported} in every variant
 * @param varies whether it rests on a predicate
 */
public record Cost(
    long least,
    long most,
    List<Def> terms,
    List<Def> missing,
    List<Def> ambiguous,
    boolean supported,
    boolean varies) {
  static final Cost FREE = new Cost(0, 0, List.of(), List.of(), List.of(), true, false);

  static Cost of(Def term) {
    long latency = term.isA("ProcWriteResources") ? term.integer("Latency") : 0;
    boolean supported = !term.bit("Unsupported");
    return new Cost(latency, latency, List.of(term), List.of(), List.of(), supported, false);
  }

  static Cost lacking(Def undefined) {
    return new Cost(0, 0, List.of(), List.of(undefined), List.of(), true, false);
  }

  static Cost inDoubt(Def alias) {
    return new Cost(0, 0, List.of(), List.of(), List.of(alias), true, false);
  }

  /** Whether the latencies can be believed. */
  public boolean isKnown() {
    return missing.isEmpty() && ambiguous.isEmpty();
  }

  /** Two steps of one write. LLVM looks no further than a step that is not supported. */
  Cost then(Cost next) {
    return supported ? join(next, Long::sum, Long::sum, next.supported) : this;
  }

  /** The writes of two results, of which the slower counts. */
  Cost beside(Cost other) {
    return join(other, Math::max, Math::max, supported && other.supported);
  }

  /** Two variants. */
  Cost or(Cost other) {
    if (supported != other.supported) {
      LongBinaryOperator possible = (mine, theirs) -> supported ? mine : theirs;
      return join(other, possible, possible, true);
    }
    return join(other, Math::min, Math::max, supported);
  }

  Cost times(long count) {
    return new Cost(least * count, most * count, terms, missing, ambiguous, supported, varies);
  }

  Cost varying() {
    return new Cost(least, most, terms, missing, ambiguous, supported, true);
  }

  private Cost join(Cost other, LongBinaryOperator low, LongBinaryOperator high, boolean runs) {
    return new Cost(
        low.applyAsLong(least, other.least),
        high.applyAsLong(most, other.most),
        union(terms, other.terms),
        union(missing, other.missing),
        union(ambiguous, other.ambiguous),
        runs,
        varies || other.varies);
  }

  private static List<Def> union(List<Def> some, List<Def> more) {
    if (some.isEmpty() || more.isEmpty()) {
      return some.isEmpty() ? more : some;
    }
    List<Def> all = new ArrayList<>(some);
    more.stream().filter(each -> !some.contains(each)).forEach(all::add);
    return all;
  }
}
