package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;

/**
 * A field, loop variable or template parameter. As in {@code llvm-tblgen}, only the name tells
 * variables apart; a parameter's name is qualified by its class.
 */
public final class Variable extends Term {
  private final String name;
  private final Type type;

  public Variable(String name, Type type) {
    super(Pending.bitOf(name), NO_PARTS);
    this.name = name;
    this.type = type;
  }

  public String name() {
    return name;
  }

  /** Whether the two have one name. */
  public boolean is(Variable other) {
    return pending == other.pending && name.equals(other.name);
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  Value rewrite(Substitution substitution) {
    Value bound = substitution.valueOf(this);
    return bound == null ? this : bound;
  }

  @Override
  Value[] parts() {
    return NO_PARTS;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append(name);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Variable that && is(that) && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
