package dev.tdlens.compiler.eval.term;

import dev.tdlens.compiler.eval.memo.Ticket;
import dev.tdlens.compiler.record.DefNames;
import dev.tdlens.compiler.record.StringValue;
import dev.tdlens.compiler.record.Type;
import dev.tdlens.compiler.record.Value;

/**
 * The name of an anonymous {@code def} or {@code defm}. It is spelt only if it reaches a finished
 * record, so most statements never depend on its number.
 */
public final class GeneratedName extends Term {
  private final Ticket ticket;

  public GeneratedName(Ticket ticket) {
    super(Pending.LAST | Pending.GENERATED_NAME, NO_PARTS);
    this.ticket = ticket;
  }

  public Ticket ticket() {
    return ticket;
  }

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  Value rewrite(Substitution substitution) {
    Ticket current = substitution.successorOf(ticket);
    boolean settled = substitution.last || current != ticket;
    return settled ? StringValue.of(substitution.world.spell(current)) : this;
  }

  @Override
  Value[] parts() {
    return NO_PARTS;
  }

  @Override
  public void appendTo(StringBuilder out, DefNames names) {
    out.append("anonymous");
  }
}
