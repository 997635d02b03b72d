package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.BitValue;
import dev.tdlens.compiler.record.BitsValue;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.IntValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.UnsetValue;
import dev.tdlens.compiler.record.Value;

/** One bit of a term. */
public final class BitOf extends Term {
  private final Term whole;
  private final int index;

  private BitOf(Term whole, int index) {
    super(whole.pending, NO_PARTS);
    this.whole = whole;
    this.index = index;
  }

  /** A bit of any value that has bits; {@code ?} for one that has none there. */
  public static Value select(Value value, int index) {
    if (value instanceof BitsValue bits) {
      return index < bits.width() ? bits.get(index) : UnsetValue.UNSET;
    }
    if (value instanceof IntValue number) {
      return BitValue.of((number.value() >>> index & 1) != 0);
    }
    return value instanceof Term term && term.type() != Type.BIT ? new BitOf(term, index) : value;
  }

  public Term whole() {
    return whole;
  }

  public int index() {
    return index;
  }

  @Override
  public Type type() {
    return Type.BIT;
  }

  @Override
  Value rewrite(Substitution substitution) {
    Value rewritten = substitution.apply(whole);
    return rewritten == whole ? this : select(rewritten, index);
  }

  @Override
  Value[] parts() {
    return new Value[] {whole};
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    whole.appendTo(out, names);
    out.append('{').append(index).append('}');
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof BitOf that && index == that.index && whole.equals(that.whole);
  }

  @Override
  public int hashCode() {
    return 31 * whole.hashCode() + index;
  }
}
